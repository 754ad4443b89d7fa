package linking

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
)

// Links runs the migrations of one ledger. It is safe for concurrent use.
type Links struct {
	// PhoneRegion is the country of phones that the API gets without a country code. Unless it is set,
	// that is the newest import's.
	PhoneRegion string

	ledger *ledger.Ledger
}

// New returns the links of a ledger.
func New(l *ledger.Ledger) *Links { return &Links{ledger: l} }

// A session is a transaction, with the hashes by which it finds legacy data.
type session struct {
	*ledger.Tx
	hash hashes
}

func newSession(tx *ledger.Tx) *session { return &session{tx, newHashes(tx.Vault)} }

// must ends the transaction on a failure that no caller could go on after, as the store does.
func must[T any](value T, err error) T {
	if err != nil {
		panic(store.Abort{Err: err})
	}
	return value
}

// load calls want and fetches, until want asks for nothing more.
func (tx *session) load(want func()) {
	for want(); tx.Fetch(); {
		want()
	}
}

func read[T any](ctx context.Context, s *Links, work func(*session) (T, error)) (T, error) {
	return ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (T, error) { return work(newSession(tx)) })
}

// write runs work in a transaction of its own. Linking finds what to lock as it goes, which would
// hold up its neighbours in the pipeline.
func write[T any](ctx context.Context, s *Links, work func(*session) (T, error)) (result T, err error) {
	err = s.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) (err error) {
		result, err = work(newSession(tx))
		return err
	}})[0]
	return result, err
}

// do is write for work without a result.
func (s *Links) do(ctx context.Context, work func(*session) error) error {
	_, err := write(ctx, s, func(tx *session) (struct{}, error) { return struct{}{}, work(tx) })
	return err
}

// disclose authorizes a read of the mapping or of personal data, and answers once that is on record.
// work may add to the entry.
func disclose[T any](ctx context.Context, s *Links, caller access.Caller, permission access.Permission, action string, work func(*session, *audit.Record) (T, error)) (none T, err error) {
	if err := caller.May(permission); err != nil {
		return none, err
	}
	entry := caller.Did(action, "", "")
	found, err := read(ctx, s, func(tx *session) (T, error) { return work(tx, &entry) })
	return ledger.Disclose(ctx, s.ledger, entry, found, err)
}
