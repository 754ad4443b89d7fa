// Package privacy erases and exports a person's data, and rotates the key that encrypts it.
package privacy

import (
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
)

// Privacy is the use cases of one ledger. It is safe for concurrent use.
type Privacy struct {
	ledger *ledger.Ledger
	merges *merging.Merges
	links  *linking.Links
}

// New returns the use cases.
func New(l *ledger.Ledger, merges *merging.Merges, links *linking.Links) *Privacy {
	return &Privacy{ledger: l, merges: merges, links: links}
}
