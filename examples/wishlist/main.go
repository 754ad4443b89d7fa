// Wishlist is a small service that takes part in onefold's merges. It keeps wishes in SQLite.
//
//	ONEFOLD_SECRET=whsec_… go run ./examples/wishlist
//
// It uses none of onefold's packages, so it can be copied. docs/participants.md has the protocol.
package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"net/http"
	"os"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	_ "modernc.org/sqlite"
)

const maxBodyBytes = 1 << 20

func main() {
	listen := flag.String("listen", "127.0.0.1:8081", "where to listen")
	path := flag.String("db", "wishlist.db", "the SQLite file; a new one gets wishes for the accounts A and B")
	flag.Parse()
	verifier, err := standardwebhooks.NewWebhook(os.Getenv("ONEFOLD_SECRET"))
	if err != nil {
		log.Fatal(`set ONEFOLD_SECRET to the secret that "onefold participants add" printed`)
	}
	db, err := open(*path)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("listening on http://%s", *listen)
	log.Fatal((&http.Server{Addr: *listen, Handler: handler(db, verifier), ReadTimeout: 10 * time.Second}).ListenAndServe())
}

// A message is a call from onefold.
type message struct {
	Type string `json:"type"`
	Data call   `json:"data"`
}

type call struct {
	MergeID   string   `json:"merge_id"`
	Target    string   `json:"target"`
	SourceIDs []string `json:"source_ids"`
	Lease     int64    `json:"lease"`
}

func handler(db *sql.DB, verifier *standardwebhooks.Webhook) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if err != nil || verifier.Verify(body, r.Header) != nil {
			http.Error(w, "the signature does not match", http.StatusUnauthorized)
			return
		}
		var m message
		if json.Unmarshal(body, &m) != nil {
			http.Error(w, "the body is not a message", http.StatusBadRequest)
			return
		}
		var answer any
		switch m.Type {
		case "merge.preview":
			answer, err = preview(r.Context(), db, m.Data)
		case "merge.apply", "merge.sweep":
			answer, err = fenced(r.Context(), db, m.Data, apply)
		case "merge.revert":
			answer, err = fenced(r.Context(), db, m.Data, revert)
		case "merge.erase":
			answer, err = fenced(r.Context(), db, m.Data, erase)
		default:
			http.Error(w, "the type is unknown", http.StatusBadRequest)
			return
		}
		switch {
		case errors.Is(err, errStaleLease):
			http.Error(w, err.Error(), http.StatusConflict)
		case err != nil:
			log.Printf("%s failed: %v", m.Type, err)
			http.Error(w, "try again", http.StatusInternalServerError)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(answer) // if onefold has gone, it will call again
		}
	}
}
