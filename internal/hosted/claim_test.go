package hosted_test

import (
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/browsertest"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/proving/provingtest"
	"github.com/onefold/onefold/internal/words"
)

func (s shop) oldShop() {
	s.Import("shop", true, `id,email,name,status,login,password_hash
minji,minji@example.net,최민지,active,,HASH
sleeper,sleeper@example.net,최민지,dormant,,
social,social@example.net,박서준,dormant,kakao:77,`, `order_id,account_id,ordered_at,status,total,currency,item
OS-2,minji,2025-11-28,delivered,129000,KRW,Wool coat
OS-2,minji,2025-11-28,delivered,129000,KRW,Scarf
OS-1,minji,2023-12-20,refunded,24000,KRW,<script>alert(1)</script>
OS-7,social,2020-01-01,paid,19.99,USD,Mug`)
	s.Customer("c", "Minji Choi", "mj.choi@example.com", "")
}

func (s shop) expectOrders(account string, want int) {
	s.T.Helper()
	if got := len(apitest.All[linking.LegacyOrder](s.Client, apitest.AccountPath(account)+"/history", 10)); got != want {
		s.T.Fatalf("%s sees %d old orders, want %d", account, got, want)
	}
}

func TestAWholeClaim(t *testing.T) {
	inBothLanguages(t, func(s shop, c customer) {
		s.oldShop()
		name, forgot := c.say("Old ID, email or phone", "이전 아이디"), c.say("Send me a code", "인증번호 받기")
		c.Visit(s.handOver("c", JSON{"return_url": "https://shop.example.com/orders"}))
		c.Look("claim")
		var said []string
		for _, typed := range []string{"nobody1", "sleeper"} {
			c.Fill(name, typed)
			c.Click(forgot)
			said = append(said, strings.ReplaceAll(c.Text(), typed, ""))
			c.Back()
		}
		if said[0] != said[1] {
			s.T.Errorf("the page tells who exists: %q", said)
		}
		c.Fill(name, "sleeper")
		c.Click(forgot)
		c.Look("claim-code")
		c.typeCode(s.Newest("sleeper@example.net").Code())
		c.Expect(c.say("A person will take a look", "담당자가 확인해 드릴게요"))
		c.Look("review")
		s.expectOrders("c", 0)

		c.Visit(s.Proofs.URL + "/claim")
		for _, password := range []string{"wrong", provingtest.Password} {
			c.Fill(name, "minji@example.net")
			c.Fill(c.say("Old password", "이전 비밀번호"), password)
			c.Submit(browsertest.Enter)
		}
		c.Expect("Wool coat", "₩129,000", "<script>alert(1)</script>", c.say("Refunded", "환불 완료"))
		c.Look("orders")
		s.expectOrders("c", 2)
		if back := browsertest.Eval[string](c.Browser, `document.querySelector(".primary").href`); back != "https://shop.example.com/orders" {
			s.T.Errorf("the page leads back to %s", back)
		}
	})
}

func TestAHandoverWorksOnceAndAStaleLoginNeedsACode(t *testing.T) {
	s := newShop(t)
	s.oldShop()
	s.Customer("d", "박서준", "seojun@example.com", "")
	c, link, late := s.customer(words.English), s.handOver("d", nil), s.handOver("d", nil)
	c.Visit(link)
	c.Visit(link)
	c.Expect("Find your past orders", "s•••@example.com")
	other := c.Another()
	other.Visit(link)
	other.Expect("This link has expired")
	s.Pass(6 * time.Minute)
	other.Visit(late)
	other.Expect("This link has expired")

	c.signIn("Sign in with Kakao", "stranger")
	c.Expect("We couldn't verify an old account")
	s.kakao.Remember(time.Hour)
	c.signIn("Sign in with Kakao", "77")
	s.expectOrders("d", 0)
	c.typeCode(s.Newest("social@example.net").Code())
	c.Expect("Mug", "$19.99")

	s.Create("e")
	s.Complete("m", "e", "d")
	c.Reload()
	c.Expect("This link has expired") // a merge signs everyone out
}
