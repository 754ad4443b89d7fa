// Package proof holds the rules for how a customer shows that an account is theirs: typed codes, the
// limits on trying, and the cases that need an operator.
package proof

import (
	"crypto/subtle"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	// CodeDigits is a code's length.
	CodeDigits = 6
	// CodeLife is how long a code can be typed.
	CodeLife = 10 * time.Minute
	// resendPause makes a second click on "send" harmless.
	resendPause = 30 * time.Second
	maxTries    = 5
)

// Why a code is refused.
var (
	ErrWrongCode   = problem.New(problem.WrongCode, "that is not the code that was sent: have it typed again")
	ErrExpiredCode = problem.New(problem.CodeExpired, "no code is waiting: it has expired, was used, or was mistyped %d times, so send a new one", maxTries)
)

// A Challenge is the one code that is waiting for an account, in one merge or claim and one browser.
type Challenge struct {
	// ID is a keyed hash of those three.
	ID      string
	Expires tick.Time
	Code
}

// A Code is the part of a challenge that no query looks into.
type Code struct {
	// Hash and Contact are keyed hashes of the code, and of where it went.
	Hash       string             `json:"hash"`
	Contact    string             `json:"contact"`
	Channel    Channel            `json:"channel"`
	Generation account.Generation `json:"generation"`
	Tries      int                `json:"tries,omitzero"`

	// Legacy is the accounts that a claim's code would prove. If there are none, it was sent nowhere.
	Legacy []link.Legacy `json:"legacy,omitempty"`
	// AfterLogin says that the code backs up a login whose freshness could not be shown.
	AfterLogin bool `json:"after_login,omitzero"`
	// Outcome is the claim's, once the code is spent.
	Outcome match.Outcome `json:"outcome,omitempty"`
}

// Waiting reports whether the code can still be typed. The challenge may be nil.
func (c *Challenge) Waiting(now tick.Time) bool {
	return c != nil && now <= c.Expires && c.Tries < maxTries
}

// JustSent reports whether a code went to that contact a moment ago.
func (c *Challenge) JustSent(contact string, now tick.Time) bool {
	return c.Waiting(now) && c.Contact == contact && now < c.Expires.Add(resendPause-CodeLife)
}

// Try checks the hash of what was typed. A right code is spent, and so is one that was missed too often.
func (c *Challenge) Try(hash string) error {
	if subtle.ConstantTimeCompare([]byte(hash), []byte(c.Hash)) == 1 {
		c.Tries = maxTries
		return nil
	}
	if c.Tries++; c.Tries == maxTries {
		return ErrExpiredCode
	}
	return ErrWrongCode
}
