package privacy_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

func TestAnImportLeavesOutWhatIsMergedWithAnErasedAccount(t *testing.T) {
	each(t, func(w world) {
		const current, nell = "Z,zelda@x.example,Zelda Fitz;", "nell-1,nell@x.example,Nell Gwyn,;"
		w.release("shop", files{"zelda-1,,Zelda Fitz,;zelda-5,,Zelda Fitz,zelda-6;" + nell, current, ""})
		w.erase(legacyPath("zelda-1"))
		w.erase(legacyPath("zelda-5"))
		const orders = "O1,zelda-2,shipped,1,KRW,lamp,Zelda Fitz;O2,zelda-4,shipped,1,KRW,lamp,Zelda Fitz;"
		for _, legacy := range []string{
			"zelda-3,,Zelda Fitz,zelda-2;zelda-2,,Zelda Fitz,zelda-1;zelda-1,,Zelda Fitz,zelda-4;zelda-4,zelda@x.example,Zelda Fitz,;",
			"zelda-2,,Zelda Fitz,;zelda-3,,Zelda Fitz,;zelda-4,zelda@x.example,Zelda Fitz,;zelda-6,zelda@x.example,Zelda Fitz,;",
		} {
			report := w.release("shop", files{legacy + nell, current, orders})
			equal(w, "the totals", []linking.Totals{report.LegacyTotals, report.Orders.Totals}, []linking.Totals{{Unchanged: 1, Erased: 4}, {Erased: 2}})
			equal(w, "columns with her, beside Z's profile", len(w.opened("zelda")), 1)
			equal(w, "links", w.count("links"), 0)
			w.Pass(time.Hour)
			w.Work()
			w.Verify()
		}

		report := w.release("shop", files{"nell-1,nell@x.example,Nell Gwyn,zelda-1;", current, ""})
		equal(w, "a stored one is named", report.KeptKin, []match.ID{"nell-1"})
		w.Call(http.MethodGet, legacyPath("nell-1"), nil).Expect(http.StatusOK)
	})
}

func TestALegacyAccountWhoseOnlyCandidateIsErasedSaysSoAndIsNamedEveryTime(t *testing.T) {
	each(t, func(w world) {
		w.release("shop", files{"L,home@x.example,Nell Gwyn,;", "A,home@x.example,Zelda Fitz;", ""})
		equal(w, "before", w.legacy("L").Outcome, match.Review)
		for range 2 {
			equal(w, "doubtful", w.erase(accountA).DoubtfulLegacyAccounts, []linking.LegacyName{{System: "shop", LegacyID: "L"}})
			equal(w, "its reason", w.legacy("L").Reason, link.CandidateErased)
		}
		w.erase(legacyPath("L"))
		equal(w, "doubtful once that is erased too", len(w.erase(accountA).DoubtfulLegacyAccounts), 0)
	})
}
