package linking

import (
	"testing"

	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/password"
)

// StoredPassword returns what no answer shows.
func (s *Links) StoredPassword(t testing.TB, system link.System, legacyID match.ID) (hash password.Hash) {
	err := s.do(t.Context(), func(tx *session) error {
		hash = tx.openLegacy(tx.LegacyAccounts.Get(tx.hash.legacy(system, legacyID))).Password
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return hash
}
