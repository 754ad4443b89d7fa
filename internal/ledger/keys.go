package ledger

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	keysMark = "encryption keys"
	// KeyPoll is how often each process asks the database which key to seal with.
	KeyPoll = 500 * time.Millisecond
)

// A KeyState is what the processes of one database agree on. Their key files may be copies that are
// updated at different times, so it is the database that says which key is in use.
type KeyState struct {
	Sealing vault.KeyID `json:"sealing"`
	// Next is the key of a rotation that has not finished. It is first only proposed, and then Sealing too.
	Next vault.KeyID `json:"next"`
	// Objections rises at each poll of a process whose key file lacks the proposed key.
	Objections int64 `json:"objections"`
}

// KeyState reads the state.
func (l *Ledger) KeyState(ctx context.Context) (state KeyState, _ error) {
	err := l.DB.Read(ctx, func(tx *store.Tx) error { return json.Unmarshal(tx.PeekMark(keysMark).Value, &state) })
	return state, err
}

// ChangeKeyState edits the state under its lock.
func (l *Ledger) ChangeKeyState(ctx context.Context, edit func(*Tx, *KeyState) error) (state KeyState, _ error) {
	err := l.Commit(ctx, Op{Run: func(tx *Tx) (err error) {
		mark := tx.mark(keysMark)
		if err := json.Unmarshal(mark.Value, &state); err != nil {
			return err
		}
		if err := edit(tx, &state); err != nil {
			return err
		}
		mark.Value, err = json.Marshal(state)
		tx.Marks.Put(mark)
		return err
	}})[0]
	return state, err
}

// startKeys refuses a key file that is older than the database.
func (l *Ledger) startKeys(tx *store.Tx) error {
	state := KeyState{Sealing: l.Vault.Sealing()}
	stored := tx.PeekMark(keysMark).Value
	if stored == nil {
		first, err := json.Marshal(state)
		tx.Marks.Put(&store.Mark{Name: keysMark, Value: first})
		return err
	}
	if err := json.Unmarshal(stored, &state); err != nil {
		return err
	}
	return l.Vault.SealWith(state.Sealing)
}

// watchKeys follows rotations, until stop is called.
func (l *Ledger) watchKeys() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() {
		for warned := false; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(KeyPoll):
			}
			lack := l.followKeys(ctx)
			if lack != nil && !warned {
				slog.Warn("this process lacks the newest encryption key", "error", lack)
			}
			warned = lack != nil
		}
	})
	return func() {
		cancel()
		watching.Wait()
	}
}

// SealWith takes up a key that the database names by now. It waits for a poll under way, which may
// have read the key before and would otherwise go back to it.
func (l *Ledger) SealWith(key vault.KeyID) error {
	l.following.Lock()
	defer l.following.Unlock()
	return l.Vault.SealWith(key)
}

// followKeys returns what the key file lacks. If the database is away, the next poll will do.
func (l *Ledger) followKeys(ctx context.Context) (lack error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	l.following.Lock()
	state, err := l.KeyState(ctx)
	if err == nil {
		lack = l.Vault.SealWith(state.Sealing)
		if state.Next != 0 && state.Next != l.Vault.Sealing() {
			lack = l.Vault.Require(state.Next)
		}
	}
	l.following.Unlock()
	if lack != nil && state.Next != 0 {
		_, _ = l.ChangeKeyState(ctx, func(_ *Tx, state *KeyState) error {
			state.Objections++
			return nil
		})
	}
	return lack
}
