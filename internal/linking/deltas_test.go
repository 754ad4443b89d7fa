package linking_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
)

// tangle returns accounts that draw on so few contacts and names that most have rivals, a few
// contacts are placeholders, and some were merged or withdrawn.
func tangle(r *rand.Rand, count int, prefix string) (rows []string) {
	maybe := func(chance float64, value string) string {
		if r.Float64() < chance {
			return value
		}
		return ""
	}
	for i := range count {
		household := r.IntN(count)
		contact := func() int {
			if r.IntN(20) == 0 {
				return r.IntN(2)
			}
			return household + r.IntN(5)/4
		}
		row := []string{
			fmt.Sprint(prefix, i), maybe(0.8, fmt.Sprintf("p%d@x.example", contact())),
			maybe(0.9, []string{"Ada Byron", "Bo Lind", "Cy Reed"}[(household+r.IntN(8)/7)%3]),
			maybe(0.5, fmt.Sprintf("%d-%02d-07", 1950+household%50, 1+(household/50+r.IntN(8)/7)%12)),
			maybe(0.5, fmt.Sprintf("010-2000-%04d", contact())), maybe(0.1, fmt.Sprint("kakao:", 1+household)), "active", "",
		}
		switch r.IntN(20) {
		case 0:
			row[6] = "withdrawn"
		case 1:
			row[6] = "dormant"
		case 2:
			if i > 0 {
				row[6], row[7] = "merged", fmt.Sprint(prefix, r.IntN(i))
			}
		}
		rows = append(rows, strings.Join(row, ","))
	}
	return rows
}

// state is every outcome and every open case.
func (w world) state() (lines []string) {
	for _, a := range apitest.All[linking.LegacyAccount](w.Client, "/v1/legacy/shop/accounts", 1000) {
		lines = append(lines, fmt.Sprint(a.LegacyID, " ", a.Outcome, " ", a.Reason, " ", a.AccountID))
	}
	for _, r := range apitest.All[linking.Review](w.Client, "/v1/reviews", 1000) {
		lines = append(lines, fmt.Sprint(slices.Sorted(slices.Values(r.LegacyIDs)), r.Reason, r.Candidates))
	}
	slices.Sort(lines)
	return lines
}

// Only a live link, a person's decision, a changed name or a lifted withdrawal depends on the order of arrival. So while
// all is staged, any deltas that end at the same data must end at the same outcomes.
func TestDeltasEndWhereOneFullImportDoes(t *testing.T) {
	const accounts, deltas = 250, 5
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			each(t, func(w world) {
				r := rand.New(rand.NewPCG(seed, 4))
				sides := [2][]string{tangle(r, accounts, "L"), tangle(r, accounts, "C")}
				of := func(legacy, current []string) files {
					return files{legacy: strings.Join(legacy, ";"), current: legacyHeader + ";" + strings.Join(current, ";")}
				}
				whole := world{apitest.NewWorld(w.T, w.T.TempDir()+"/whole.db"), w.system}
				whole.release(of(sides[0], sides[1]))

				var parts [deltas][2][]string
				for side, rows := range sides {
					for _, row := range rows {
						at := r.IntN(deltas)
						parts[at][side] = append(parts[at][side], row)
						if at > 0 && r.IntN(4) == 0 { // It came earlier too, with someone else's contacts and status.
							earlier, other := strings.Split(row, ","), strings.Split(rows[r.IntN(accounts)], ",")
							earlier[1], earlier[4], earlier[5], earlier[6], earlier[7] = other[1], other[4], other[5], other[6], ""
							if earlier[6] == "withdrawn" && side == 0 {
								earlier[6] = "dormant"
							}
							before := r.IntN(at)
							parts[before][side] = append(parts[before][side], strings.Join(earlier, ","))
						}
					}
				}
				for _, part := range parts {
					foreseen := w.stage(of(part[0], part[1]), dryRun)
					equal(w, "the dry run's outcomes", foreseen.Outcomes, w.stage(of(part[0], part[1])).Outcomes)
				}
				for batch := range deltas {
					w.Call("POST", fmt.Sprintf("/v1/batches/%d/release", batch+1), JSON{"override": true, "reason": "test"}).Expect(200)
				}
				got, want := w.state(), whole.state()
				equal(w, "only after deltas", slices.DeleteFunc(slices.Clone(got), func(l string) bool { return slices.Contains(want, l) }), []string{})
				equal(w, "only after the full import", slices.DeleteFunc(slices.Clone(want), func(l string) bool { return slices.Contains(got, l) }), []string{})
				for _, outcome := range []string{" linked ", "rival_accounts", "several_candidates", " unmatched ", " excluded "} {
					equal(w, "some are"+outcome, slices.ContainsFunc(want, func(l string) bool { return strings.Contains(l, outcome) }), true)
				}
			})
		})
	}
}
