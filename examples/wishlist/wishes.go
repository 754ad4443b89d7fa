package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
)

const (
	label    = "Wishes"
	pageRows = 500

	schema = `
		CREATE TABLE wishes (id INTEGER PRIMARY KEY AUTOINCREMENT, account TEXT NOT NULL, product TEXT NOT NULL);
		CREATE INDEX wishes_by_account ON wishes (account);
		INSERT INTO wishes (account, product) VALUES ('A', 'kettle'), ('A', 'lamp'), ('B', 'chair');

		-- The fence: the highest lease number seen for each merge.
		CREATE TABLE merges (id TEXT PRIMARY KEY, lease INTEGER NOT NULL);
		-- The journal. A row's state is moved, returned, or unreversed.
		CREATE TABLE moves (id INTEGER PRIMARY KEY, merge_id TEXT NOT NULL, wish INTEGER NOT NULL, account TEXT NOT NULL, state TEXT NOT NULL);
		CREATE INDEX moves_by_merge ON moves (merge_id, state);
		PRAGMA user_version = 1;`
)

var errStaleLease = errors.New("a higher lease number has been seen for this merge")

type count struct {
	Label string `json:"label"`
	Items int64  `json:"items"`
}

type notice struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type previewAnswer struct {
	Counts   []count  `json:"counts"`
	Blockers []notice `json:"blockers"`
}

type progress struct {
	Done       bool    `json:"done"`
	Items      int64   `json:"items"`
	Unreversed []count `json:"unreversed,omitempty"`
}

func open(path string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // SQLite has one writer
	var version int
	if err = db.QueryRow("PRAGMA user_version").Scan(&version); err == nil && version == 0 {
		_, err = db.Exec(schema)
	}
	return db, err
}

// side is the source's IDs, for json_each.
func (c call) side() string {
	text, _ := json.Marshal(c.SourceIDs) // strings always encode
	return string(text)
}

func preview(ctx context.Context, db *sql.DB, c call) (previewAnswer, error) {
	wishes := count{Label: label}
	err := db.QueryRowContext(ctx, `SELECT count(*) FROM wishes WHERE account IN (SELECT value FROM json_each($1))`, c.side()).Scan(&wishes.Items)
	return previewAnswer{Counts: []count{wishes}, Blockers: []notice{}}, err
}

// fenced records the lease in the transaction that does the work, even if there turns out to be
// none. Its first statement also locks the merge's row, so calls that overlap take turns.
func fenced(ctx context.Context, db *sql.DB, c call, work func(*sql.Tx, call) (progress, error)) (progress, error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return progress{}, err
	}
	defer func() { _ = tx.Rollback() }()
	var highest int64
	err = tx.QueryRow(`INSERT INTO merges VALUES ($1, $2) ON CONFLICT DO UPDATE SET lease = max(lease, $2) RETURNING lease`, c.MergeID, c.Lease).Scan(&highest)
	if err != nil {
		return progress{}, err
	}
	if c.Lease < highest {
		return progress{}, errStaleLease
	}
	p, err := work(tx, c)
	if err != nil {
		return progress{}, err
	}
	return p, tx.Commit()
}

// apply moves a page of whatever the source's side still has, so it is safe to repeat, and serves
// as the sweep too.
func apply(tx *sql.Tx, c call) (p progress, err error) {
	const page = `FROM wishes WHERE account IN (SELECT value FROM json_each($1)) ORDER BY id LIMIT $2`
	if _, err := tx.Exec(`INSERT INTO moves (merge_id, wish, account, state) SELECT $3, id, account, 'moved' `+page, c.side(), pageRows, c.MergeID); err != nil {
		return p, err
	}
	if _, err := tx.Exec(`UPDATE wishes SET account = $3 WHERE id IN (SELECT id `+page+`)`, c.side(), pageRows, c.Target); err != nil {
		return p, err
	}
	err = tx.QueryRow(`SELECT NOT EXISTS (SELECT 1 `+page+`), count(*) FROM moves WHERE merge_id = $3`, c.side(), pageRows, c.MergeID).Scan(&p.Done, &p.Items)
	return p, err
}

// revert puts back a page of what is still where apply left it, and reports the rest.
func revert(tx *sql.Tx, c call) (p progress, err error) {
	const page = `SELECT id FROM moves WHERE merge_id = $1 AND state = 'moved' ORDER BY id DESC LIMIT $2`
	for _, statement := range []string{
		`UPDATE wishes SET account = moves.account FROM moves WHERE moves.id IN (` + page + `) AND wishes.id = wish AND wishes.account = $3`,
		`UPDATE moves SET state = iif((SELECT account FROM wishes WHERE id = wish) = account, 'returned', 'unreversed') WHERE id IN (` + page + `)`,
	} {
		if _, err := tx.Exec(statement, c.MergeID, pageRows, c.Target); err != nil {
			return p, err
		}
	}
	left := count{Label: label}
	err = tx.QueryRow(`SELECT count(*) FILTER (WHERE state = 'moved') = 0, count(*) FILTER (WHERE state = 'returned'),
		count(*) FILTER (WHERE state = 'unreversed') FROM moves WHERE merge_id = $1`, c.MergeID).Scan(&p.Done, &p.Items, &left.Items)
	if left.Items > 0 {
		p.Unreversed = []count{left}
	}
	return p, err
}

// erase drops the journal of a merge that will never be undone, since its customer was erased.
func erase(tx *sql.Tx, c call) (progress, error) {
	_, err := tx.Exec(`DELETE FROM moves WHERE merge_id = $1`, c.MergeID)
	return progress{Done: true}, err
}
