// Package app puts the use cases together over one ledger, for every way in to share.
package app

import (
	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/privacy"
	"github.com/onefold/onefold/internal/proving"
)

// An App is all the use cases.
type App struct {
	Ledger  *ledger.Ledger
	Merges  *merging.Merges
	Links   *linking.Links
	Proofs  *proving.Proofs
	Keys    *access.Keys
	Privacy *privacy.Privacy
}

// New returns the use cases of an open ledger.
func New(l *ledger.Ledger) *App {
	a := &App{Ledger: l, Merges: merging.New(l), Links: linking.New(l), Keys: access.NewKeys(l.DB, l.Vault, l.Now)}
	a.Proofs = proving.New(l, a.Merges, a.Links)
	a.Privacy = privacy.New(l)
	return a
}

// Close ends the connections to outside systems. The ledger stays open.
func (a *App) Close() { a.Merges.Close() }
