package proving_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/proving/provingtest"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

const header = "id,email,phone,name,status,login,password_hash\n"

func (w world) claim(account string, proof JSON) apitest.Response {
	w.T.Helper()
	proof["session"] = "s"
	return w.Call(http.MethodPost, apitest.AccountPath(account)+"/claims", proof)
}

func (w world) claimCode(account, name string) apitest.Response {
	w.T.Helper()
	return w.Call(http.MethodPost, apitest.AccountPath(account)+"/claims/codes", JSON{"legacy_account": name, "session": "s"})
}

func (w world) byCode(account, name, address string) apitest.Response {
	w.T.Helper()
	w.claimCode(account, name).Expect(http.StatusAccepted)
	return w.claim(account, JSON{"code": w.Newest(address).Code()})
}

func (w world) byPassword(account, name string) apitest.Response {
	w.T.Helper()
	return w.claim(account, JSON{"legacy_account": name, "password": provingtest.Password})
}

// expect checks a claim's answer, where the legacy account stands, and whether its order can be seen.
func (w world) expect(answer apitest.Response, account, legacyID string, reason link.Reason) {
	w.T.Helper()
	equal(w, account+"'s outcome", apitest.Read[linking.ClaimOutcome](answer.Expect(http.StatusOK)).Outcome, reason.Outcome())
	stands := apitest.Get[linking.LegacyAccount](w.Client, "/v1/legacy/shop/accounts/"+legacyID)
	if stands.ReviewID != "" {
		stands.Reason = apitest.Get[linking.Case](w.Client, "/v1/reviews/"+string(stands.ReviewID)).Reason
	}
	equal(w, legacyID+"'s reason", stands.Reason, reason)
	history := w.Call(http.MethodGet, apitest.AccountPath(account)+"/history", nil).Body
	equal(w, account+" sees the order", strings.Contains(string(history), `"order-`+legacyID+`"`), reason.Outcome() == match.Linked)
}

func (w world) shop(release bool, rows ...string) {
	w.T.Helper()
	orders := []string{"order_id,account_id,status"}
	for _, row := range rows {
		legacyID, _, _ := strings.Cut(row, ",")
		orders = append(orders, fmt.Sprintf("order-%s,%[1]s,paid", legacyID))
	}
	w.Import("shop", release, header+strings.Join(rows, "\n"), strings.Join(orders, "\n"))
}

func TestEachProofLinks(t *testing.T) {
	each(t, func(w world) {
		w.shop(true, "l1,Old1@example.com,,김하늘,active,,", "l2,,010-5555-0202,박서준,active,,", "l3,old3@example.com,,이지우,dormant,,HASH", "l4,,,최민지,dormant,kakao:44,")
		for account, name := range map[string]string{"c1": "Haneul Kim", "c2": "박서준", "c3": "", "c4": "최민지"} {
			w.Customer(account, name, account+"@example.net", "")
		}
		w.expect(w.byCode("c1", "l1", "old1@example.com"), "c1", "l1", link.ByClaim)
		w.expect(w.byCode("c2", "010 5555 0202", "+821055550202"), "c2", "l2", link.ByClaim)
		w.expect(w.byPassword("c3", "OLD3@example.com"), "c3", "l3", link.ByClaim)
		w.expect(w.claim("c4", JSON{"login": JSON{"provider": "kakao", "subject": "44"}}), "c4", "l4", link.ByClaim)
		w.expect(w.claim("c4", JSON{"login": JSON{"provider": "kakao", "subject": "44"}}), "c4", "l4", link.ByClaim)
	})
}

func TestADoubtSendsTheClaimToReviewAndKeepsItThere(t *testing.T) {
	each(t, func(w world) {
		rows := []string{
			"dormant,dormant@example.com,,김하늘,dormant,,", "other,other@example.com,,박서준,active,,",
			"taken,taken@example.com,,이지우,active,,", "second,second@example.com,,이지우,active,,",
			"parent,family@example.com,,,active,,", "child,family@example.com,,정도현,active,,",
		}
		w.shop(true, rows...)
		w.Customer("owner", "이지우", "taken@example.com", "")
		for account, name := range map[string]string{"c1": "김하늘", "c2": "최민지", "c3": "이지우", "c4": "정수아"} {
			w.Customer(account, name, account+"@example.net", "")
		}
		w.Customer("c2", "박서준", "c2@example.net", "") // a new name hides no contradiction
		w.expect(w.byCode("c1", "dormant", "dormant@example.com"), "c1", "dormant", link.ClaimOfDormant)
		w.expect(w.byCode("c2", "other", "other@example.com"), "c2", "other", link.ClaimContradicted)
		w.expect(w.byCode("c3", "taken", "taken@example.com"), "c3", "taken", link.ClaimContested)
		w.expect(w.byCode("owner", "second", "second@example.com"), "owner", "second", link.ClaimOfSecond)
		w.expect(w.byCode("c4", "family@example.com", "family@example.com"), "c4", "parent", link.ClaimBySharedContact)
		equal(w, "the live link's account", apitest.Get[linking.LegacyAccount](w.Client, "/v1/legacy/shop/accounts/taken").AccountID, "owner")

		rows[0] = strings.Replace(rows[0], ",,김하늘", ",010-5555-0909,김하늘", 1)
		w.shop(true, rows...)
		w.Customer("c1", "김하늘", "moved@example.net", "")
		reviews := apitest.All[linking.Review](w.Client, "/v1/reviews", 10)
		if equal(w, "open cases after a delta and a login", len(reviews), 5); len(reviews) != 5 {
			return
		}
		equal(w, "the oldest claim's claimants", fmt.Sprint(reviews[4].Claimants), "[c1]")
		w.Call(http.MethodPost, "/v1/reviews/"+string(reviews[4].ID)+"/decision", JSON{"account_id": "c1", "reason": "called"}).Expect(http.StatusOK)
		equal(w, "c1's old orders", len(apitest.All[linking.LegacyOrder](w.Client, "/v1/accounts/c1/history", 10)), 1)
		w.Call(http.MethodPost, "/v1/reviews/"+string(reviews[3].ID)+"/decision", JSON{"account_id": nil, "reason": "no"}).Expect(http.StatusOK)
		w.expect(w.byCode("c2", "other", "other@example.com"), "c2", "other", link.ClaimRefusedBefore)
	})
}

func TestAClaimOfAStagedBatchWaits(t *testing.T) {
	each(t, func(w world) {
		w.shop(false, "l1,old@example.com,,김하늘,active,,HASH")
		w.Customer("c", "김하늘", "new@example.net", "")
		w.expect(w.byPassword("c", "l1"), "c", "l1", link.ClaimOfUnsettled)
	})
}

func TestAnswersAndLimitsAreTheSameWhetherOrNotAnAccountExists(t *testing.T) {
	each(t, func(w world) {
		rows := []string{"real,real@example.com,,김하늘,active,,HASH", "gone,gone@example.com,,김하늘,withdrawn,,HASH"}
		for i := range match.CrowdSize {
			rows = append(rows, fmt.Sprintf("guest%d,none@example.com,,,active,,", i))
		}
		w.shop(true, rows...)
		transcripts := make(chan string)
		names := []string{"real", "gone", "guest1", "nobody", "none@example.com"}
		for _, name := range names {
			w.Customer("for "+name, "김하늘", "", "")
			go func() {
				var transcript strings.Builder
				defer func() { transcripts <- transcript.String() }()
				note := func(r apitest.Response) { fmt.Fprintln(&transcript, r.Status, string(r.Body)) }
				note(w.claimCode("for "+name, name))
				note(w.claim("for "+name, JSON{"legacy_account": name, "password": "wrong"}))
				for range 6 {
					note(w.claim("for "+name, JSON{"code": "no code"}))
				}
			}()
		}
		first := <-transcripts
		for range names[1:] {
			equal(w, "what another name was told", <-transcripts, first)
		}
		equal(w, "messages", []int{len(w.Delivered("")), len(w.Delivered("real@example.com"))}, []int{1, 1})
		w.Pass(time.Hour)
		w.byPassword("for gone", "gone").Refused(http.StatusUnprocessableEntity, "proof_invalid")
	})
}

func TestManyCustomersCannotGuessAtOneLegacyAccount(t *testing.T) {
	each(t, func(w world) {
		w.shop(true, "real,real@example.com,,김하늘,active,,HASH")
		w.Create("c0", "c1", "c2")
		for _, account := range []string{"c0", "c1"} {
			w.claimCode(account, "real").Expect(http.StatusAccepted)
			for range 5 {
				w.claim(account, JSON{"code": "no code"}).Expect(http.StatusUnprocessableEntity)
			}
		}
		w.byPassword("c2", "real").Refused(http.StatusTooManyRequests, "too_many_tries")
	})
}

func TestEachOfAFamilyFindsTheirOwnAccountByOneMailbox(t *testing.T) {
	each(t, func(w world) {
		family := []string{"김하늘", "김서준", "김지우", "김민지", "김도현", "김수아"}
		var rows []string
		for i, name := range family {
			rows = append(rows, fmt.Sprintf("l%d,family@example.com,,%s,active,,HASH", i, name))
			w.Customer(fmt.Sprint("c", i), name, "", "")
		}
		w.shop(true, rows...)
		w.Customer("guest", "박보검", "", "")
		w.expect(w.byPassword("guest", "l0"), "guest", "l0", link.ClaimContradicted)
		for i := range family {
			account, claim := fmt.Sprint("c", i), w.byPassword
			if i%2 == 0 {
				claim = func(account, name string) apitest.Response { return w.byCode(account, name, name) }
			}
			w.expect(claim(account, "family@example.com"), account, fmt.Sprint("l", i), link.ByClaim)
		}
	})
}
