package hosted_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/browsertest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/proving/provingtest"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/words"
)

func (s shop) twoAccounts() {
	s.Customer("a", htmlName, mailA, "")
	s.Customer("b", "김하늘", mailB, phoneB)
	for account, points := range map[string]int{"a": 3200, "b": 1500} {
		s.Apply(account, "order.paid", JSON{"order_id": "o-" + account, "amount": 50000, "currency": "KRW", "points": points, "products": []string{account}})
		s.Apply(account, "coupon.granted", JSON{"code": "WELCOME10"})
	}
}

func (s shop) expectLogins(want string) {
	s.T.Helper()
	if got := fmt.Sprint(apitest.All[ledger.Login](s.Client, "/v1/accounts/b/logins", 10)); got != want {
		s.T.Errorf("the logins are %s, want %s", got, want)
	}
}

func (s shop) expectState(want merge.State) {
	s.T.Helper()
	if got := s.Merge("m").State; got != want {
		s.T.Fatalf("the merge is %s, want %s", got, want)
	}
}

func (s shop) proveByMail(c customer, address string) {
	s.T.Helper()
	c.Click(address[:1] + "•••@")
	c.typeCode(s.Newest(address).Code())
}

func TestAWholeMergeAndItsReport(t *testing.T) {
	inBothLanguages(t, func(s shop, c customer) {
		s.twoAccounts()
		s.Apply("a", "login.added", JSON{"provider": "kakao", "subject": "ka"})
		s.Apply("b", "login.added", JSON{"provider": "kakao", "subject": "kb"})
		s.Apply("a", "sanction.imposed", JSON{"sanction_id": "s", "kind": "chat_mute", "until": "2027-06-01T00:00:00Z"})
		link := s.invite()
		c.Visit(link)
		c.ExpectNo(mailA, mailB, "Kim", "김하늘", "3,200")
		c.Look("prove")

		c.Click("h•••@example.net")
		code := s.Newest(mailA).Code()
		c.typeCode(provingtest.Other(code))
		c.Expect(c.say("That code isn't right", "인증번호가 맞지 않아요"))
		c.Look("code")
		c.Reload()
		c.Press(code) // the field has the focus
		c.Submit(browsertest.Enter)
		c.Expect(c.say("Verified", "확인 완료"))
		c.signIn(c.say("Sign in with Kakao", "카카오 계정으로 로그인"), "ka")
		c.Expect(c.say("doesn't belong to this account", "이 계정에 연결된 로그인이 아니에요"))
		c.Look("other-login")
		c.signIn(c.say("Sign in with Kakao", "카카오 계정으로 로그인"), "kb")

		c.Expect(htmlName, mailA)
		c.Visit(link + "/preview")
		c.Expect(c.say("can't be merged yet", "아직 통합할 수 없어요"))
		c.Look("blocked")
		c.Click(c.say("Choose which to keep", "어느 쪽을 남길지"))
		c.Toggle(c.say("Keep both", "둘 다 남기기"))
		c.Toggle(c.say("Purchased items", "구매한 상품·이용권"))
		c.Look("choose")
		c.Click(c.say("See the result", "결과 미리 보기"))
		c.Expect("4,700", "WELCOME10", "chat_mute", c.say("Will be paused", "일시 중지 예정"), c.say("1 purchased item stays behind", "이용권 1개는 옮겨지지 않아"))
		c.Look("preview")

		s.Apply("b", "sanction.imposed", JSON{"sanction_id": "late", "kind": "ban", "until": "2027-03-02T00:00:00Z"})
		c.Click(c.say("Merge my accounts", "계정 통합하기"))
		c.Expect(c.say("Something changed", "달라진 내용이 있어"), c.say("Account suspension", "이용 정지"))
		s.expectState(merge.Proposed)
		// Two clicks reach the server, as they would without the script.
		browsertest.Eval[bool](c.Browser, `(f => fetch(f.action, {method: "POST", body: new URLSearchParams(new FormData(f))}))(document.querySelector("form")), true`)
		c.Click(c.say("Merge my accounts", "계정 통합하기"))
		c.Expect(c.say("Merging your accounts", "계정을 통합하고 있어요"))
		c.Look("progress")
		s.Work()
		c.Expect(c.say("Your accounts are merged", "계정 통합이 끝났어요"), "4,700")
		c.Look("receipt")
		c.Back()
		c.Expect(c.say("Your accounts are merged", "계정 통합이 끝났어요"))
		if s.Balance("b") != 4700 || len(apitest.All[ledger.Entitlement](s.Client, "/v1/accounts/b/entitlements", 10)) != 1 {
			s.T.Errorf("the balance is %d, or the entitlement was not left behind", s.Balance("b"))
		}

		s.expectLogins("[{kakao ka unproven} {kakao kb active}]")
		c.Click(c.say("Confirm it now", "지금 확인하기"))
		c.Look("logins")
		c.signIn(c.say("Sign in with Kakao", "카카오 계정으로 로그인"), "ka")
		s.expectLogins("[{kakao ka active} {kakao kb active}]")

		notice := s.Newest(mailA)
		if want := c.say("[Example Shop] Your account was merged with another", "[Example Shop] 고객님의 계정이 다른 계정과 통합되었습니다"); notice.Subject != want || len(s.Delivered(phoneB)) != 1 {
			s.T.Errorf("the notice says %q, and the phone got %d", notice.Subject, len(s.Delivered(phoneB)))
		}
		c.Visit(notice.Link())
		c.Look("report")
		if s.Account("b").Frozen {
			s.T.Fatal("opening the link froze the account")
		}
		c.Click(c.say("This wasn't me", "제가 하지 않았어요"))
		c.Expect(c.say("We've frozen the account", "계정을 잠갔어요"))
		c.Look("reported")
		if !s.Account("b").Frozen || len(apitest.All[proving.SupportCase](s.Client, "/v1/reports", 10)) != 1 {
			s.T.Error("the account is not frozen, or support has no case")
		}
	})
}

func TestProofsCountInOneBrowserForHalfAnHour(t *testing.T) {
	s := newShop(t)
	s.twoAccounts()
	link, c := s.invite(), s.customer(words.English)
	other := customer{Browser: c.Another()}
	c.Visit(link)
	s.proveByMail(c, mailA)
	other.Visit(link)
	other.ExpectNo("Verified")
	s.proveByMail(other, mailB)
	for _, visitor := range []customer{c, other} {
		visitor.Visit(link + "/preview")
		visitor.Expect("Verify both accounts to go on")
	}

	c.Click("Text a code")
	c.typeCode(s.Newest(phoneB).Code())
	c.Toggle(mailA)
	c.Click("See the result")
	s.Pass(31 * time.Minute)
	c.Click("Merge my accounts")
	c.Expect("A verification lasts 30 minutes")
	s.expectState(merge.Proposed)

	c.Click("h•••@")
	code := s.Newest(mailA).Code()
	c.Click("Send a new code")
	c.Expect("We sent a code a moment ago")
	s.Pass(11 * time.Minute)
	c.typeCode(code)
	c.Expect("That code has expired")
	s.proveByMail(c, mailA)
	s.proveByMail(c, mailB)
	c.Click("See the result")
	c.Click("Merge my accounts")
	s.Work()
	c.Expect("Your accounts are merged")
	if got := s.Account("b").Representative; got != "a" {
		t.Errorf("%s was kept, but the customer chose a", got)
	}
	other.Reload()
	other.Expect("This link has been used")
	other.ExpectNo("4,700", "•••")
	s.Pass(8 * 24 * time.Hour)
	c.Reload()
	c.Expect("This link has expired")
	c.Look("expired")
}

func TestALoginThatMayNotBeFreshNeedsACodeTooAndAVoucherNeedsNone(t *testing.T) {
	s := newShop(t)
	s.twoAccounts()
	s.Customer("b", "김하늘", "", "")
	s.Apply("a", "login.added", JSON{"provider": "kakao", "subject": "ka"})
	link, c := s.invite(), s.customer(words.English)
	c.Visit(link)
	c.Expect("We have no way to verify this account here")
	s.kakao.Remember(time.Hour)
	c.signIn("Sign in with Kakao", "ka")
	c.Expect("another way as well", "Sign in with Kakao")
	c.ExpectNo("Verified")
	c.Look("not-fresh")

	voucher := apitest.Read[proving.SupportCase](s.As(access.Support).Call(http.MethodPost, "/v1/merges/m/vouchers", JSON{"account_id": "b", "evidence": "ID card"}))
	s.Call(http.MethodPost, "/v1/vouchers/"+string(voucher.ID)+"/approve", JSON{"reason": "seen"}).Expect(http.StatusOK)
	s.proveByMail(c, mailA)
	c.Click("See the result")
	c.Expect("Keeps working")
	c.Click("Merge my accounts")
	s.Work()
	s.expectLogins("[{kakao ka active}]")
}
