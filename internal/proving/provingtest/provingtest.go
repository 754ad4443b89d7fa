// Package provingtest is a world with customers who can be written to.
package provingtest

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/delivery/deliverytest"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/link"
)

// Password opens every legacy account whose row says HASH.
const Password = " old password "

// A World sends its messages to real servers, when it is told to.
type World struct {
	*apitest.World
	Office *deliverytest.Office
}

// New starts a world on a fresh database.
func New(t testing.TB, location string) World {
	t.Helper()
	w := World{apitest.NewWorld(t, location), deliverytest.Start(t)}
	w.Proofs.Senders, w.Proofs.Company = w.Office.Senders(), "Example Shop"
	return w
}

// Customer puts an account whose contacts, if it has any, are verified.
func (w World) Customer(account, name, email, phone string) {
	w.T.Helper()
	profile := apitest.JSON{"name": name, "email": email, "email_verified": email != "", "phone": phone, "phone_verified": phone != ""}
	if put := w.Call(http.MethodPut, apitest.AccountPath(account), profile); put.Status != http.StatusOK {
		put.Expect(http.StatusCreated)
	}
}

// Delivered sends what is due, and returns all that an address has received, or everyone for "".
func (w World) Delivered(address string) []deliverytest.Received {
	w.T.Helper()
	if err := w.Proofs.SendAll(w.T.Context()); err != nil {
		w.T.Fatal(err)
	}
	return w.Office.To(address)
}

// Newest returns the last message to an address.
func (w World) Newest(address string) deliverytest.Received {
	w.T.Helper()
	received := w.Delivered(address)
	if len(received) == 0 {
		w.T.Fatalf("nothing was sent to %s", address)
	}
	return received[len(received)-1]
}

// Import imports a system's legacy accounts and orders, each CSV with its header.
func (w World) Import(system link.System, release bool, legacy, orders string) {
	w.T.Helper()
	hash, err := bcrypt.GenerateFromPassword([]byte(Password), bcrypt.MinCost)
	region, _ := contact.NewRegion("KR")
	file := func(content string) string {
		path := filepath.Join(w.T.TempDir(), "export.csv")
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "HASH", string(hash))+"\n"), 0o600); err != nil {
			w.T.Fatal(err)
		}
		return path
	}
	in := linking.Import{System: system, Region: "KR", Release: release, Exports: linking.Exports{
		Legacy:  linking.Export{Path: file(legacy), Options: export.AccountOptions{Region: region}},
		Current: linking.Export{Path: file("id,email,email_verified\nbystander,bystander@example.com,true"), Options: export.AccountOptions{Region: region}},
	}}
	if orders != "" {
		in.Orders = linking.OrderExport{Path: file(orders), Zone: time.UTC}
	}
	if err == nil {
		_, err = w.Links.Import(w.T.Context(), access.CommandLine, in)
	}
	if err != nil {
		w.T.Fatal(err)
	}
}

// Other returns a code that is not the given one.
func Other(code string) string {
	if code == "000000" {
		return "000001"
	}
	return "000000"
}
