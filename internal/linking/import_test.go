package linking_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

func TestImportIsStagedRepeatableAndKeepsKeys(t *testing.T) {
	each(t, func(w world) {
		w.Send("C1", "points.granted", JSON{"amount": 5}).Expect(http.StatusAccepted)
		equal(w, "a dry run", w.stage(ada, dryRun).Outcomes, map[link.Reason]int{"email_name": 1})
		w.Call(http.MethodGet, "/v1/accounts/C1", nil).Refused(http.StatusNotFound, "unknown_account")

		w.stage(ada)
		w.Work()
		equal(w, "the held grant", w.Balance("C1"), 5)
		w.expect("L1 staged")
		w.sees("C1", "")

		again := w.release(ada)
		equal(w, "a repeat", []linking.Totals{again.LegacyTotals, again.CurrentTotals, again.Orders.Totals}, []linking.Totals{{Unchanged: 1}, {Unchanged: 1}, {Unchanged: 2}})
		equal(w, "its batch", again.Batch.ID, 1)
		w.sees("C1", "O2 O1")
		key := w.legacy("L1").LinkKey

		w.release(files{legacy: "id,birth_date\nL1,1990-01-02\nL2,"})
		equal(w, "the key after a partial delta", w.legacy("L1").LinkKey, key)
		withdrawal := files{legacy: "id,status\nL1,withdrawn"}
		equal(w, "what a withdrawal would unlink", w.stage(withdrawal, dryRun).Unlinked, 1)
		w.sees("C1", "O2 O1")
		equal(w, "what it unlinks", w.stage(withdrawal).Unlinked, 1)
		w.expect("L1 excluded", "L2 unmatched")
		w.sees("C1", "")
		w.Call(http.MethodGet, linkPath(key)+"/history", nil).Expect(http.StatusNotFound)
	})
}

func TestDeltasAreJudgedAgainstEverythingStored(t *testing.T) {
	each(t, func(w world) {
		w.release(files{
			"L1,ada@x.example,Ada Byron;L2,bo@x.example,Bo Lind;L3,cy@x.example,Cy Reed;L4,cy@x.example,Cy Reed;L5,di@x.example,Di Moss",
			"C1,ada@x.example,Ada Byron;C3,cy@x.example,Cy Reed;C5,di@x.example,Dee Other;C6,ed@x.example,Ed Hale", "O1,L1;O7,L7",
		})
		w.expect("L1 linked C1", "L2 unmatched", "L3 review rival_accounts", "L5 review name_differs")
		w.put("C2", verified("bo@x.example", "Bo Lind")) // registers between the import and the delta
		w.expect("L2 linked C2")

		delta := files{
			"L9,ada@x.example,Ada Byron;L4,cy@x.example,Cy Reed,,,,withdrawn;L6,ed@x.example,Ed Hale;L7,old@x.example,,,,,merged,L1",
			"C2,bo@x.example,Bo Lind;C5,di@x.example,Di Moss;C8,bo@x.example,Bo Lind", "O7,L7",
		}
		foreseen := w.stage(delta, dryRun)
		equal(w, "the dry run's outcomes", foreseen.Outcomes, w.release(delta).Outcomes)
		w.expect("L1 linked C1", "L9 review rival_accounts", "L3 linked C3", "L4 excluded", "L6 linked C6", "L7 linked C1",
			"L5 review name_changed", "L2 linked C2")
		equal(w, "the newcomer's case", w.legacy("L2").ReviewID != "", true)
		w.sees("C1", "O1") // O7 named an ID that did not exist
		w.stage(files{orders: "O7,L7,2025-01-01"}, func(in *linking.Import) { in.AdoptOrders = true })
		w.sees("C1", "O7 O1")

		w.release(files{legacy: "L7,old@x.example"}) // The export takes the merge back.
		w.sees("C1", "O1")
		w.release(files{legacy: "id,merged_into\nL6,L5"})
		w.release(files{legacy: "id,merged_into\nL5,L6"}) // a loop that neither file has
		w.expect("L6 linked C6")
	})
}

func TestAnExportNeverUndoesWhatTheAPISaidSince(t *testing.T) {
	each(t, func(w world) {
		profile := func() account.Profile { return apitest.Get[account.Profile](w.Client, "/v1/accounts/C1/profile") }
		w.release(files{current: "C1,Ada@x.example,Ada Byron,,010-2000-0001"})
		w.put("C1", JSON{"email": "new@x.example", "phone": "01020000001"})
		w.release(files{current: "C1,Ada@x.example,Ada Byron,1990-01-02,010-2000-0001"})
		equal(w, "the profile", profile(),
			account.Profile{Email: "new@x.example", Phone: "01020000001", PhoneVerified: true, Name: "Ada Byron", BirthDate: "1990-01-02"})
		w.release(files{current: "id,email\nC1,newer@x.example"})
		equal(w, "the email", profile().Email, "newer@x.example")
	})
}

func TestAFirstImportCountsWhatIsStoredAlready(t *testing.T) {
	each(t, func(w world) {
		w.put("C0", verified("ada@x.example", "Ada Byron"))
		w.put("C2", verified("bo@x.example", "Bo Lind"))
		w.put("C3", verified("moved@x.example", "Cy Reed"))
		w.Create("C4", "C5", "C6")
		w.Complete("m", "C4", "C5")
		w.Apply("C6", "login.added", JSON{"provider": "kakao", "subject": "77"})
		first := files{
			"L1,ada@x.example,Ada Byron;L2,bo@x.example,Bo Lind;L3,cy@x.example,Cy Reed;L4,di@x.example,Di Moss;L6,,,,,kakao:77",
			"C1,ada@x.example,Ada Byron;C3,cy@x.example,Cy Reed;C4,di@x.example,Di Moss;C7,ed@x.example,Ed Hale", "O4,L4",
		}
		foreseen := w.stage(first, dryRun)
		equal(w, "the dry run's outcomes", foreseen.Outcomes, w.release(first).Outcomes)
		w.expect("L1 review several_candidates", "L2 linked C2", "L3 unmatched", "L4 linked C5", "L6 linked C6")
		w.sees("C4", "O4")

		w.system = "mall"
		w.release(files{"L4,ed@x.example,Ed Hale;L2,bo@x.example,Bo Lind", "C8,cy@x.example,Cy Reed", "O4,L2"})
		w.expect("L4 linked C7", "L2 linked C2")
		w.sees("C2", "O4")
		w.system = "shop"
		w.expect("L2 linked C2", "L3 linked C8")
	})
}

func TestBadFilesStoreNothing(t *testing.T) {
	each(t, func(w world) {
		for want, f := range map[string]files{
			":3: the ID was already used":        {legacy: "L1;L1", current: "C1"},
			"names another account":              {"L1", "C1", "O1,L1;O1,L2"},
			`:2: column "total": this is not an`: {"L1", "C1", "O1,L1,,,lots"},
		} {
			if _, err := w.try(f); problem.CodeOf(err) != problem.InvalidRequest || !strings.Contains(err.Error(), want) {
				w.T.Errorf("got %v, want %q", err, want)
			}
		}
		w.Call(http.MethodGet, "/v1/accounts/C1", nil).Expect(http.StatusNotFound)
		equal(w, "batches", len(apitest.All[linking.Batch](w.Client, "/v1/batches", 10)), 0)
	})
}

func TestAnImportThatIsCutOffAtAnyCommitIsFinishedByTheNext(t *testing.T) {
	each(t, func(w world) {
		var left atomic.Int64
		w.Ledger.DB.AroundCommit = func(commit func() error) error {
			if left.Add(-1) == 0 {
				return errors.New("the power went")
			}
			return commit()
		}
		for cut := int64(2); ; cut++ {
			w.system = link.System(fmt.Sprint("s", cut))
			own := strings.NewReplacer("@", fmt.Sprint(cut, "@"), "C", fmt.Sprint(cut, "C"))
			first := files{own.Replace("L1,a@x.example,Al Fox;L2,b@x.example,Bo Lind"), own.Replace("C1,a@x.example,Al Fox"), "O1,L1"}
			delta := files{own.Replace("L3,a@x.example,Al Fox"), own.Replace("C2,b@x.example,Bo Lind"), "O2,L2"}
			failed := false
			for _, f := range []files{first, delta} {
				left.Store(cut)
				_, err := w.try(f, released)
				if left.Store(0); err != nil {
					if failed = true; cut%2 == 0 {
						f.legacy += ";L9" // The next run has other files.
					}
					w.release(f)
				}
				// If the cut fell on giving up the lease, spare the next import the wait.
				equal(w, "freeing the lease", w.Ledger.DB.Write(w.T.Context(), func(tx *store.Tx) error {
					tx.Exec("UPDATE marks SET value = $1 WHERE name = 'import'", []byte{})
					return nil
				}), nil)
			}
			w.expect(own.Replace("L1 linked C1"), own.Replace("L2 linked C2"), "L3 review rival_accounts")
			if w.sees(own.Replace("C2"), "O2"); !failed {
				return
			}
		}
	})
}

func TestImportsAndFirstLoginsRace(t *testing.T) {
	each(t, func(w world) {
		const people = 60
		var f files
		for i := range people {
			f.legacy += fmt.Sprintf("L%d,p%d@x.example,Ada Byron;", i, i)
			f.current += fmt.Sprintf("C%d,p%d@x.example,Ada Byron;", i, i)
		}
		var racers sync.WaitGroup
		for _, system := range []link.System{"shop", "mall"} {
			racers.Go(func() { world{w.World, system}.stage(f) })
		}
		for lane := range 4 {
			racers.Go(func() {
				for i := lane; i < people; i += 4 { // The odd ones have a second account.
					w.put(fmt.Sprint([]string{"C", "D"}[i%2], i), verified(fmt.Sprintf("p%d@x.example", i), "Ada Byron"))
				}
			})
		}
		racers.Wait()
		for _, w.system = range []link.System{"shop", "mall"} {
			w.release(f)
			for i := 0; i < people; i += 2 {
				w.expect(fmt.Sprintf("L%d linked C%[1]d", i), fmt.Sprintf("L%d review several_candidates", i+1))
			}
		}
	})
}
