package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"time"
)

// A shop is made-up holdings: about ten rows for each account, and far more for a few.
type shop struct {
	accounts int
	seed     uint64
	today    time.Time
}

const (
	holdingsHeader   = "type,account_id,id,order_id,amount,remaining,expires_at,currency,refunded,status,code,product,kind,provider,subject"
	ordersPerAccount = 3
)

// name returns an ID that is as long as a UUID, and as random.
func (s shop) name(of string, n int) string {
	sum := sha256.Sum256(fmt.Append(nil, s.seed, of, n))
	return fmt.Sprintf("%x", sum[:18])
}

func (s shop) account(n int) string { return s.name("account", n) }

// buyer favours the first accounts: a hundredth of them have a tenth of the orders.
func (s shop) buyer(order int) string {
	share := rand.New(rand.NewPCG(s.seed, uint64(order))).Float64()
	return s.account(int(share * share * float64(s.accounts)))
}

// write lists one type after another, each in no order of accounts, as a dump of tables would.
func (s shop) write(w io.Writer) {
	random := rand.New(rand.NewPCG(s.seed, 0))
	row := func(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }
	expiry := func() string { return s.today.AddDate(0, 0, 30+random.IntN(700)).Format(time.DateOnly) }
	anyone := func() string { return s.account(random.IntN(s.accounts)) }
	for n := range ordersPerAccount * s.accounts {
		statuses := [20]string{",refunded", ",cancelled", "500,partially_refunded"}
		status := statuses[random.IntN(len(statuses))]
		if status == "" {
			status = ",paid"
		}
		row("order,%s,,%s,%d,,,KRW,%s,,,,,", s.buyer(n), s.name("order", n), 1000+random.IntN(90_000), status)
	}
	for n := range ordersPerAccount * s.accounts {
		amount := 10 + random.IntN(900)
		row("lot,%s,,%s,%d,%d,%s,,,,,,,,", s.buyer(n), s.name("order", n), amount, min(amount, random.IntN(3*amount)), expiry())
	}
	for n := range s.accounts {
		row("lot,%s,welcome,,1000,,%s,,,,,,,,", s.account(n), expiry())
	}
	for n := range 3 * s.accounts / 2 {
		row("coupon,%s,,,,,%s,,,%s,C%d,,,,", anyone(), expiry(), [...]string{"used", "available"}[random.IntN(2)], n)
	}
	for n := range s.accounts {
		row("login,%s,,,,,,,,,,,,%s,%s", s.account(n), [...]string{"kakao", "naver"}[n%2], s.name("subject", n))
	}
	for n := range s.accounts / 2 {
		row("entitlement,%s,,%s,,,,,,,,sku-%d,,,", s.buyer(n), s.name("order", n), random.IntN(100))
	}
	for n := range s.accounts / 100 {
		row("sanction,%s,s%d,,,,,,,,,,mute,,", anyone(), n)
	}
}

func randomID() string { return fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()) }

// event returns one of a day's trade: of 20, 9 are payments, 5 spends, 3 grants, 2 refunds and 1 a coupon.
func (s shop) event() string {
	order := rand.IntN(ordersPerAccount * s.accounts)
	of := func(eventType, data string, args ...any) string {
		return fmt.Sprintf(`{"id":%q,"type":%q,"account_id":%q,"data":%s}`, randomID(), eventType, s.buyer(order), fmt.Sprintf(data, args...))
	}
	expiry := s.today.AddDate(0, 1+rand.IntN(24), 0).Format(time.RFC3339)
	switch share := rand.IntN(20); {
	case share < 9:
		return of("order.paid", `{"order_id":%q,"amount":%d,"currency":"KRW","points":%d,"points_expire_at":%q,"products":[%s]}`,
			randomID(), 1000+rand.IntN(90_000), 10+rand.IntN(900), expiry, [3]string{`"sku-1"`}[rand.IntN(3)])
	case share < 14:
		return of("points.spent", `{"amount":%d,"order_id":%q}`, 1+rand.IntN(50), randomID())
	case share < 17:
		return of("points.granted", `{"amount":%d,"expires_at":%q}`, 1+rand.IntN(500), expiry)
	case share < 19:
		return of("order.refunded", `{"order_id":%q,"refunded_total":%d}`, s.name("order", order), 500+rand.IntN(500))
	}
	return of("coupon.granted", `{"code":%q}`, randomID())
}
