package tables_test

import (
	"errors"
	"testing"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables"
)

func TestAnErasureDropsOneMergesJournalAndFencesItsSweeps(t *testing.T) {
	each(t, users+`CREATE TABLE cards (user_id INTEGER NOT NULL PRIMARY KEY REFERENCES users (id), holder TEXT);
		INSERT INTO cards VALUES (1, 'Zelda'), (2, 'Z'), (3, 'Nell'), (4, 'N');`, func(t *testing.T, s *shop) {
		s.use("accounts: {table: users}\ntables:\n  cards: {label: Cards, columns: {user_id: move}, on_conflict: keep_target}\n")
		s.merge(oneIntoTwo)
		s.merge(call("3", "4"))
		const holders = `SELECT merge_id FROM onefold_journal WHERE body LIKE '%Zelda%' OR body LIKE '%Nell%' ORDER BY 1`
		s.Expect(holders, "1>2; 3>4")
		later := oneIntoTwo
		later.Lease++
		for range 2 {
			s.finish((*tables.Database).Erase, later)
		}
		s.Expect(holders, "3>4")
		if _, err := s.database.Sweep(t.Context(), oneIntoTwo); !errors.Is(err, participant.ErrStaleLease) {
			t.Errorf("a late sweep ended with %v", err)
		}
		s.undo(call("3", "4"), "")
	})
}
