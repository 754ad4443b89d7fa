package e2e

import (
	"bytes"
	"database/sql"
	"os"
	"testing"

	"github.com/go-json-experiment/json"
	_ "github.com/jackc/pgx/v5/stdlib"

	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

// connect reaches the site's database past onefold.
func (s *site) connect() *sql.DB {
	s.t.Helper()
	driver, source := "sqlite", "file:"+s.db+"?_pragma=busy_timeout(30000)"
	if store.IsPostgres(s.db) {
		driver, source = "pgx", s.db+"&default_query_exec_mode=simple_protocol"
	}
	db, err := sql.Open(driver, source)
	check(s.t, err)
	s.t.Cleanup(func() { _ = db.Close() })
	return db
}

// dump returns every value in the database, by table.column. It asks the database what tables there
// are, and so finds those that the code has told nobody about.
func (s *site) dump() map[string][][]byte {
	s.t.Helper()
	db, tables := s.connect(), "SELECT name FROM sqlite_schema WHERE type = 'table'"
	if store.IsPostgres(s.db) {
		tables = "SELECT table_name AS name FROM information_schema.tables WHERE table_schema = current_schema()"
	}
	all := map[string][][]byte{}
	for _, table := range columnsOf(s.t, db, tables)["name"] {
		for column, values := range columnsOf(s.t, db, "SELECT * FROM "+string(table)) {
			all[string(table)+"."+column] = values
		}
	}
	return all
}

func columnsOf(t *testing.T, db *sql.DB, query string) map[string][][]byte {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), query)
	check(t, err)
	defer rows.Close()
	names, err := rows.Columns()
	check(t, err)
	columns, dest := map[string][][]byte{}, make([]any, len(names))
	for i := range dest {
		dest[i] = new([]byte)
	}
	for rows.Next() {
		check(t, rows.Scan(dest...))
		for i, name := range names {
			columns[name] = append(columns[name], *dest[i].(*[]byte))
		}
	}
	check(t, rows.Err())
	return columns
}

// encryptionKeys returns the IDs in the key file, oldest first.
func (s *site) encryptionKeys() (keys []vault.KeyID) {
	s.t.Helper()
	var file struct {
		Encryption struct {
			Keys []struct {
				ID vault.KeyID `json:"keyId"`
			} `json:"key"`
		} `json:"encryption"`
	}
	check(s.t, json.Unmarshal([]byte(s.read(s.keyFile)), &file))
	for _, key := range file.Encryption.Keys {
		keys = append(keys, key.ID)
	}
	return keys
}

func (s *site) read(path string) string {
	s.t.Helper()
	content, err := os.ReadFile(path)
	check(s.t, err)
	return string(content)
}

// sealedUnder counts a key's ciphertexts by column: raw anywhere in a value, or as base64 in JSON.
func (s *site) sealedUnder(key vault.KeyID) map[string]int {
	s.t.Helper()
	const wholeLetters = 6
	encoded, err := json.Marshal(key.Prefix())
	check(s.t, err)
	counts := map[string]int{}
	for column, values := range s.dump() {
		for _, value := range values {
			if bytes.Contains(value, key.Prefix()) || bytes.Contains(value, encoded[:1+wholeLetters]) {
				counts[column]++
			}
		}
	}
	return counts
}
