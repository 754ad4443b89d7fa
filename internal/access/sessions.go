package access

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	// SessionTime is the longest that an operator stays signed in.
	SessionTime = 12 * time.Hour

	sessionPurpose  vault.Purpose = "session"
	operatorPurpose vault.Purpose = "operator"
	maxNameRunes                  = 40
)

var errNoSession = problem.New(problem.Unauthorized, "the session has ended: sign in again")

// A Session is an operator's stay in the console. Whoever keeps it must keep it from being changed.
type Session struct {
	Secret string
	Caller Caller
}

// SignIn starts a session for someone whom a key or the company's provider has vouched for.
func (k *Keys) SignIn(ctx context.Context, caller Caller) (Session, error) {
	if err := caller.May(UseConsole); err != nil {
		return Session{}, err
	}
	s := Session{rand.Text(), caller}
	return s, k.db.Write(ctx, func(tx *store.Tx) error {
		now := k.now()
		tx.StartSession(k.rowOf(s), now, now.Add(SessionTime))
		audit.Append(tx, k.vault, now, caller.Did("console.sign_in", string(caller.KeyID), ""))
		return nil
	})
}

// Resume refuses a session that has ended or expired, or whose key has.
func (k *Keys) Resume(ctx context.Context, s Session) error {
	if s.Caller.KeyID != "" {
		if _, err := k.Holder(ctx, s.Caller.KeyID); err != nil {
			return err
		}
	}
	return k.db.Read(ctx, func(tx *store.Tx) error {
		if !tx.HasSession(k.rowOf(s), k.now()) {
			return errNoSession
		}
		return nil
	})
}

// SignOut ends a session on every server.
func (k *Keys) SignOut(ctx context.Context, s Session) error {
	return k.db.Write(ctx, func(tx *store.Tx) error {
		if tx.EndSession(k.rowOf(s)) {
			audit.Append(tx, k.vault, k.now(), s.Caller.Did("console.sign_out", string(s.Caller.KeyID), ""))
		}
		return nil
	})
}

func (k *Keys) rowOf(s Session) string { return k.vault.Fingerprint(sessionPurpose, s.Secret) }

// OperatorName returns the name under which a provider's subject acts. People can rename themselves
// at a provider, so the first name stays, with a tag that no namesake has: nobody can pass for a
// colleague, or for a second person.
func (k *Keys) OperatorName(ctx context.Context, issuer, subject, called string) (name string, err error) {
	operator := k.vault.Fingerprint(operatorPurpose, issuer, subject)
	called = strings.Join(strings.FieldsFunc(called, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
	err = k.db.Write(ctx, func(tx *store.Tx) error {
		name = tx.NameOperator(operator, fmt.Sprintf("%.*s (%.6s)", maxNameRunes, called, operator))
		return nil
	})
	return name, err
}
