package main

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/participant/tables/tablestest"
	"github.com/onefold/onefold/internal/testdb"
)

type tablesBenchmark struct {
	siteFlags
	Rows      int      `default:"100000" help:"The source's rows."`
	Rounds    int      `default:"3" help:"How many merges to time."`
	Databases []string `default:"sqlite,postgres,mysql" enum:"sqlite,postgres,mysql" help:"Where the rows are: ${enum}."`
	Shapes    []string `default:"plain,unique" enum:"plain,unique,keyless" help:"What the table is like: ${enum}."`
	Undo      bool     `help:"Time the undo too."`
}

// shapes are the table's keys. Each has an index that starts with the account.
var shapes = map[string]string{
	"plain":   "PRIMARY KEY (id)); CREATE INDEX by_user ON things (user_id",
	"unique":  "PRIMARY KEY (id), UNIQUE (user_id, item)",
	"keyless": "CHECK (id > 0)); CREATE INDEX by_user ON things (user_id",
}

func (b *tablesBenchmark) Run(ctx context.Context) error {
	if err := os.Setenv("ONEFOLD_WORKERS", "0"); err != nil { // so that the server leaves the work to be timed
		return err
	}
	return withSite(ctx, b.siteFlags, func(s *site) error {
		var mariadb *testdb.MySQLServer
		merges := 0
		for _, kind := range b.Databases {
			for _, shape := range b.Shapes {
				dsn, err := filepath.Join(s.folder, shape+".db"), error(nil)
				if kind == "mysql" && mariadb == nil {
					if mariadb, err = testdb.StartMySQL(testdb.Options{Durable: true}); err != nil {
						return err
					}
					defer mariadb.Close()
				}
				switch kind {
				case "mysql":
					dsn, err = mariadb.CreateDatabase()
				case "postgres":
					dsn, err = s.newDatabase()
				}
				if err != nil {
					return err
				}
				fmt.Printf("%s, %s: ", kind, shape)
				if err := b.compare(s, dsn, shape, merges); err != nil {
					return err
				}
				merges += b.Rounds
			}
		}
		return nil
	})
}

// compare times, in turns, one UPDATE and a whole run of "onefold worker --drain" on as many rows.
func (b *tablesBenchmark) compare(s *site, dsn, shape string, earlier int) error {
	db, err := tablestest.Connect(dsn)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := b.prepare(s, db, dsn, shape); err != nil {
		return err
	}
	var bare, merged, undone, memory series
	for round := range b.Rounds {
		first := 4*(earlier+round) + 1
		source, target := strconv.Itoa(first), strconv.Itoa(first+1)
		if err := b.fill(s, db, dsn, first); err != nil {
			return err
		}
		start := time.Now()
		if _, err := db.Exec(fmt.Sprintf("UPDATE things SET user_id = %d WHERE user_id = %d", first+3, first+2)); err != nil {
			return err
		}
		bare = append(bare, time.Since(start).Seconds())
		work, err := b.drain(s, db, target, func(c *connection) error {
			for _, account := range []string{source, target} {
				if err := c.call("PUT /v1/accounts/"+account, "{}", nil); err != nil {
					return err
				}
			}
			return c.reserve(source, target)
		})
		if err != nil {
			return err
		}
		if merged, memory = append(merged, work.seconds), append(memory, work.peakMiB); b.Undo {
			if work, err = b.drain(s, db, source, func(c *connection) error { return askForUndo(c, source) }); err != nil {
				return err
			}
			undone = append(undone, work.seconds)
		}
	}
	fmt.Printf("UPDATE %v s, onefold %v s, ratio %v, %v MiB", bare, merged, merged.over(bare), memory)
	if b.Undo {
		fmt.Printf(", undo %v s", undone)
	}
	fmt.Println()
	return nil
}

func (b *tablesBenchmark) prepare(s *site, db *sql.DB, dsn, shape string) error {
	script := `CREATE TABLE users (id BIGINT PRIMARY KEY);
		CREATE TABLE digits (d INTEGER); INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
		CREATE TABLE things (id BIGINT NOT NULL, user_id BIGINT NOT NULL, item BIGINT NOT NULL, note VARCHAR(80), made TIMESTAMP NULL,
			FOREIGN KEY (user_id) REFERENCES users (id), ` + shapes[shape] + ")"
	if !strings.Contains(dsn, "://") {
		script = "PRAGMA journal_mode = WAL; " + script
	}
	if _, err := db.Exec(script); err != nil {
		return err
	}
	policy := filepath.Join(s.folder, "policy.yaml")
	defer os.Remove(policy)
	if _, err := measure(s.onefold("tables", "scan", dsn, "--accounts", "users", "--out", policy)); err != nil {
		return err
	}
	_, err := measure(s.onefold("participants", "add", "shop", "--dsn", dsn, "--policy", policy))
	return err
}

// fill replaces the rows with those of two sources, and gives their targets a few.
func (b *tablesBenchmark) fill(s *site, db *sql.DB, dsn string, first int) error {
	var places, from []string
	for scale := 1; scale < b.Rows; scale *= 10 {
		places, from = append(places, fmt.Sprintf("d%d.d * %[1]d", scale)), append(from, fmt.Sprint("digits d", scale))
	}
	numbers := "(SELECT " + strings.Join(places, " + ") + " AS n FROM " + strings.Join(from, ", ") + ") numbers"
	script := "TRUNCATE things;"
	if !strings.Contains(dsn, "://") {
		script = "DELETE FROM things;"
	}
	for i, rows := range []int{b.Rows, 100, b.Rows, 100} {
		script += fmt.Sprintf(`INSERT INTO users VALUES (%d); INSERT INTO things SELECT %d + n, %[1]d, %[2]d + n, 'Forty characters of text, or thereabouts.', '2020-01-01 00:00:00'
			FROM %[3]s WHERE n < %[4]d ORDER BY n;`, first+i, i*b.Rows+1, numbers, rows)
	}
	if _, err := db.Exec(script); err != nil {
		return err
	}
	return s.settle(dsn)
}

// drain asks a server without workers for something, and times the worker that does it. The rows
// must end up with the holder.
func (b *tablesBenchmark) drain(s *site, db *sql.DB, holder string, ask func(*connection) error) (cost, error) {
	if err := s.serve(); err != nil {
		return cost{}, err
	}
	err := s.alone(ask)
	if s.stop(); err != nil {
		return cost{}, err
	}
	work, err := measure(s.onefold("worker", "--drain"))
	held := 0
	if err == nil {
		err = db.QueryRow("SELECT COUNT(*) FROM things WHERE user_id = " + holder).Scan(&held)
	}
	if err == nil && held < b.Rows {
		err = fmt.Errorf("account %s ended with only %d rows", holder, held)
	}
	return work, err
}

func askForUndo(c *connection, merge string) error {
	var state struct {
		Version int `json:"version"`
	}
	if err := c.call("GET /v1/merges/"+merge, "", &state); err != nil {
		return err
	}
	return c.call("POST /v1/merges/"+merge+"/undo", fmt.Sprintf(`{"correction_id":"c%s","expected_version":%d,"reason":"bench"}`, merge, state.Version), nil)
}
