package linking_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
)

func TestAnOrderKeepsItsHolderUnlessAsked(t *testing.T) {
	each(t, func(w world) {
		statuses := files{orders: "order_id,status;O2,refunded;O9,paid"}
		_, err := w.try(statuses)
		equal(w, "a first file with no accounts is refused", err != nil && strings.Contains(err.Error(), "--map account_id="), true)

		w.release(files{ann + ";" + bob, annNow + ";" + bobNow, theirOrders})
		moves := files{orders: "O1,L2,,paid;O2,,,shipped"}
		equal(w, "kept", []int{w.stage(moves, dryRun).Orders.Kept, w.stage(moves).Orders.Kept}, []int{2, 2})
		o := w.stage(statuses).Orders
		equal(w, "changed, skipped, kept and guests", []int{o.Changed, o.Skipped, o.Kept, o.Guests}, []int{1, 1, 0, 0})
		w.sees("C1", "O1")
		w.sees("C2", "O2")
		order := apitest.Get[linking.LegacyOrder](w.Client, "/v1/legacy/shop/orders/O2")
		equal(w, "the order", order.Status+" "+string(order.LegacyID), "refunded L2")

		equal(w, "moved", w.stage(moves, func(in *linking.Import) { in.MoveOrders = true }).Orders.Moved, 2)
		w.sees("C1", "")
		w.sees("C2", "O1")
	})
}

func TestAnExportedLoginCountsOnlyWhileItOpensTheAccount(t *testing.T) {
	each(t, func(w world) {
		current := "id,login;C1,google:1;C2,google:2;D2;C3,google:3;C4,google:4"
		w.release(files{legacy: "L0", current: current})
		for _, n := range []string{"1", "3"} {
			w.Apply("C"+n, "login.removed", JSON{"provider": "google", "subject": n})
		}
		w.Apply("C3", "login.added", JSON{"provider": "google", "subject": "3"})
		w.Complete("m", "C2", "D2")
		w.release(files{legacy: "id,login;L1,google:1;L2,google:2;L3,google:3;L4,google:4", current: current})
		w.expect("L1 unmatched", "L2 unmatched", "L3 linked C3", "L4 linked C4")
		w.Undo("m", nil)
		w.put("C2", JSON{})
		w.expect("L2 linked C2")
	})
}

func TestOnlyAnExplicitValueLiftsAWithdrawal(t *testing.T) {
	each(t, func(w world) {
		w.release(files{ann, annNow, theirOrders})
		for _, lift := range []string{"id,status;L1,active", "id,withdrawn;L1,false"} {
			w.release(files{legacy: "id,status;L1,withdrawn"})
			for _, silent := range []string{"id,dormant;L1,true", "id,name,status;L1,Ann Lee,", "id,withdrawn;L1,"} {
				w.release(files{legacy: silent})
				w.expect("L1 excluded")
			}
			w.release(files{legacy: lift})
			w.expect("L1 linked C1")
		}
	})
}

func TestAReissuedLegacyIDGoesToReview(t *testing.T) {
	each(t, func(w world) {
		w.release(files{legacy: "L1,,,,,,withdrawn", orders: "O1,L1"})
		w.release(files{legacy: "L1,b@x.example,Bob Ray,,,,active", current: bobNow})
		w.put("C2", JSON{})
		w.expect("L1 review reissued")
		w.sees("C2", "")
	})
}

func TestAVerifiedFlagMayComeAlone(t *testing.T) {
	each(t, func(w world) {
		w.stage(files{legacy: ann + ";" + bob, current: "id,email,name,email_verified;" + annNow + ",true;" + bobNow + ",false;C3,old@x.example,Cy Reed,false"})
		w.put("C3", JSON{"email": "c@x.example"})
		w.release(files{legacy: "L3,c@x.example,Cy Reed", current: "id,email_verified;C1,false;C2,true;C3,true"})
		w.firstBatch("release", override).Expect(http.StatusOK)
		w.expect("L1 unmatched only_unverified", "L2 linked C2", "L3 unmatched only_unverified")
	})
}

func TestALinkNeverBelongsToAnotherSystemsBatch(t *testing.T) {
	each(t, func(w world) {
		w.release(files{legacy: ann})
		world{w.World, "mall"}.stage(files{legacy: "X1", current: annNow})
		w.revert("2")
		w.expect("L1 linked C1")
		equal(w, "its batch", w.legacy("L1").Batch, 1)
	})
}

func TestNewActivityAloneHoldsUpNoFirstLogin(t *testing.T) {
	each(t, func(w world) {
		w.release(files{legacy: "id,email,name,last_seen_at;" + ann + ",2025-01-01"})
		w.stage(files{legacy: "id,email,name,last_seen_at;" + ann + ",2025-02-01"})
		w.put("C1", verified("a@x.example", "Ann Lee"))
		w.expect("L1 linked C1")
	})
}

func TestACaseIsDecidedAnewWhenACandidateChangesItsEmail(t *testing.T) {
	each(t, func(w world) {
		w.release(files{legacy: ann, current: annNow + ";C2,a@x.example,Ann Lee"})
		w.expect("L1 review several_candidates")
		w.put("C2", JSON{"email": "q@x.example"})
		w.expect("L1 linked C1")
		equal(w, "open cases", len(w.reviews()), 0)
	})
}
