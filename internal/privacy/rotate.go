package privacy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/vault"
)

const (
	// objectionTime lets every running process look at the proposal twice, and have time to answer.
	objectionTime = 3 * ledger.KeyPoll
	// settleTime lets them take up the key, and commit what they had read or sealed before.
	settleTime = 2 * ledger.KeyPoll
	maxPasses  = 100
)

var errOvertaken = errors.New(`another "keys rotate" has started with a key of its own: give every machine that one's key file, and let it finish`)

// A Rotation is a change of the encryption key. It has four stages, and each can be cut off and resumed:
//
//  1. Add a key to the key file, and propose it in the database.
//  2. Wait until no running process objects that its own key file lacks the key.
//  3. Make it the key that everyone seals with.
//  4. Reseal, in passes, until one finds nothing under another key.
//
// Old keys stay in the file, so nothing that was sealed ever becomes unreadable.
type Rotation struct {
	// Prepare stops after the first stage, so that the key file can be backed up and handed out.
	Prepare bool
	// Wait bounds the second stage.
	Wait time.Duration
	// Progress is told what happens, if set.
	Progress func(format string, args ...any)
}

// A RotationReport says what a rotation did.
type RotationReport struct {
	Key vault.KeyID `json:"key"`
	// Resumed says that the key was proposed by an earlier run.
	Resumed  bool `json:"resumed"`
	Finished bool `json:"finished"`
	// Resealed counts this run's values, by column.
	Resealed map[string]int64 `json:"resealed"`
}

// Rotate starts a rotation, or goes on with the one that has not finished.
func (p *Privacy) Rotate(ctx context.Context, caller access.Caller, r Rotation) (report RotationReport, err error) {
	if err := caller.May(access.ManageKeys); err != nil {
		return report, err
	}
	if r.Progress == nil {
		r.Progress = func(string, ...any) {}
	}
	if report, err = p.propose(ctx, caller); err != nil || r.Prepare {
		return report, err
	}
	if err := p.activate(ctx, caller, report.Key, r); err != nil {
		return report, err
	}
	damaged, err := p.resealAll(ctx, &report, r)
	if err != nil {
		return report, err
	}
	_, err = p.ledger.ChangeKeyState(ctx, func(tx *ledger.Tx, state *ledger.KeyState) error {
		if state.Next == report.Key {
			state.Next = 0
			tx.Record(caller.Did("encryption.finish", fmt.Sprint(report.Key), ""))
		}
		return nil
	})
	if report.Finished = err == nil; report.Finished && damaged > 0 {
		err = fmt.Errorf(`%d stored values do not decrypt, and were left as they are: run "onefold verify", and compare with a backup`, damaged)
	}
	return report, err
}

// propose replaces a proposal that this key file lacks, since that may be lost with its machine.
func (p *Privacy) propose(ctx context.Context, caller access.Caller) (report RotationReport, _ error) {
	keys := p.ledger.Vault
	usable := func(state ledger.KeyState) bool { return state.Next != 0 && keys.Require(state.Next) == nil }
	state, err := p.ledger.KeyState(ctx)
	if err != nil || usable(state) {
		return RotationReport{Key: state.Next, Resumed: true}, err
	}
	if err := keys.Require(state.Sealing); err != nil {
		return report, err
	}
	added, err := keys.AddKey()
	if err != nil {
		return report, fmt.Errorf("add a key to the key file: %w: run this on a copy that can be replaced, with --prepare, and hand that out", err)
	}
	state, err = p.ledger.ChangeKeyState(ctx, func(tx *ledger.Tx, state *ledger.KeyState) error {
		if !usable(*state) {
			state.Next = added
			tx.Record(caller.Did("encryption.propose", fmt.Sprint(added), ""))
		}
		return keys.Require(state.Sealing)
	})
	return RotationReport{Key: state.Next, Resumed: state.Next != added}, err
}

func (p *Privacy) activate(ctx context.Context, caller access.Caller, key vault.KeyID, r Rotation) error {
	seen, err := p.ledger.KeyState(ctx)
	for deadline, first := time.Now().Add(r.Wait), true; err == nil && seen.Sealing != key; first = false {
		if !first && time.Now().After(deadline) {
			return errors.New(`a running server or worker still lacks the new key, and its log says so: give it this key file, and run "onefold keys rotate" again`)
		}
		if err := pause(ctx, objectionTime); err != nil {
			return err
		}
		objections := seen.Objections
		seen, err = p.ledger.ChangeKeyState(ctx, func(tx *ledger.Tx, state *ledger.KeyState) error {
			if state.Sealing != key && state.Next != key {
				return errOvertaken
			}
			if state.Sealing != key && state.Objections == objections {
				state.Sealing = key
				tx.Record(caller.Did("encryption.rotate", fmt.Sprint(key), ""))
			}
			return p.ledger.Vault.Require(key) // someone may have put an older copy in the file's place
		})
		if first && err == nil && seen.Sealing != key {
			r.Progress("Waiting: a running server or worker lacks the new key. Copy the key file to every machine.")
		}
	}
	if err != nil {
		return err
	}
	return p.ledger.SealWith(key)
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
