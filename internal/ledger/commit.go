package ledger

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	// maxWantRounds covers the longest chain of rows that lead to one another: an order, its
	// spender, that one's representative, the use, its lots. Anything deeper loads when it is used.
	maxWantRounds = 6
	commitTimeout = 2 * time.Minute
)

// An Op is one write. It may be run several times, even after it has committed, so it must look
// before it acts, and keep nothing from an earlier run.
type Op struct {
	// Want, if set, asks for the rows that Run will need, so that they load with everyone else's. It
	// is called again after each round of loading, until no op asks for more.
	Want func(*Tx)
	// Run does the work. To refuse, it returns an error before it changes anything. An error after a
	// change costs its neighbours a second run.
	Run func(*Tx) error
	// guess says that the op often needs only accounts and new events. See store.DB.Guess.
	guess bool
}

// Transient reports whether err says nothing about the op that met it, which should be tried again.
func Transient(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || errors.Is(err, store.ErrLocked) || errors.Is(err, vault.ErrKeyMissing) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Commit runs the ops in order, in as few transactions as it can, and returns each one's error.
// Unlike Submit it waits for nobody, so it suits work that comes in batches already.
func (l *Ledger) Commit(ctx context.Context, ops ...Op) []error {
	errs := make([]error, len(ops))
	if len(ops) > 0 {
		l.isolate(ctx, ops, errs)
	}
	return errs
}

// isolate halves a failing batch until the op at fault stands alone.
func (l *Ledger) isolate(ctx context.Context, ops []Op, errs []error) {
	drained, err := l.transact(ctx, ops, errs, false)
	switch {
	case err == nil:
	case Transient(err):
		for i := range errs {
			errs[i] = err
		}
	case len(ops) > 1:
		half := len(ops) / 2
		l.isolate(ctx, ops[:half], errs[:half])
		l.isolate(ctx, ops[half:], errs[half:])
	case drained:
		// A held fact that the op applied on its way may be at fault. Leave those to the worker.
		if _, err := l.transact(ctx, ops, errs, true); err != nil {
			errs[0] = err
		}
	default:
		errs[0] = err
	}
}

// transact runs the ops in one transaction. Unless that fails, errs has their refusals.
func (l *Ledger) transact(ctx context.Context, ops []Op, errs []error, leaveHolds bool) (drained bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	write := l.DB.Guess
	if slices.ContainsFunc(ops, func(op Op) bool { return !op.guess }) {
		write = l.DB.Write
	}
	err = surviving(func() error {
		return write(ctx, func(rows *store.Tx) error {
			tx := l.newTx(rows)
			tx.leaveHolds, tx.drained = leaveHolds, &drained
			return tx.runAll(ops, errs)
		})
	})
	return drained, err
}

// surviving makes an error of a panic. A bug or a damaged row must fail some requests, not the server.
func surviving(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a transaction panicked", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf(`internal error, so run "onefold verify": %v`, cause)
		}
	}()
	return work()
}

func (tx *Tx) runAll(ops []Op, errs []error) error {
	tx.load(func() {
		for _, op := range ops {
			if op.Want != nil {
				op.Want(tx)
			}
		}
	})
	for i, op := range ops {
		changes, audited, announced := tx.Changes(), len(tx.audited), len(tx.announced)
		if errs[i] = op.Run(tx); errs[i] != nil {
			if tx.Changes() != changes {
				return errs[i]
			}
			tx.audited, tx.announced = tx.audited[:audited], tx.announced[:announced]
		}
	}
	tx.appendLogs()
	return nil
}

// load calls want and fetches, until want asks for nothing more.
func (tx *Tx) load(want func()) {
	for range maxWantRounds {
		if want(); !tx.Fetch() {
			return
		}
	}
}
