package payment

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

func TestRepeatsAndOrderChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	paid := &Paid{Payment: orders.Payment{Amount: 100}}
	for range 2000 {
		at := func() tick.Time { return tick.Time(random.IntN(4)) }
		reports := make([]Reports, 1+random.IntN(6))
		for i := range reports {
			name := string(rune('a' + random.IntN(2)))
			reports[i] = []Reports{
				{Paid: paid}, {Account: "A"}, {Cancelled: true},
				{Total: &Total{Refunded: orders.Money(random.IntN(100)), At: at()}},
				{Refunds: map[string]Refund{name: {Amount: 30, MadeAt: at(), FailedAt: at()}}},
				{Disputes: map[orders.DisputeID]orders.Outcome{orders.DisputeID(name): orders.Outcome(1 + random.IntN(3))}},
			}[random.IntN(6)]
		}
		var inOrder, shuffled Reports
		for _, r := range reports {
			inOrder.Add(r)
		}
		for _, i := range random.Perm(2 * len(reports)) {
			shuffled.Add(reports[i/2])
		}
		if !reflect.DeepEqual(inOrder, shuffled) {
			t.Fatalf("%+v gave both %+v and %+v", reports, inOrder, shuffled)
		}
	}
}

func TestMoneyIsExact(t *testing.T) {
	const refused = -1
	for _, c := range []struct {
		text, currency string
		want           orders.Money
	}{
		{"19.99", "USD", 1999}, {"0.29", "USD", 29}, {"1200.00", "JPY", 1200}, {"1.235", "KWD", 1235}, {"5000.50", "IDR", 500050},
		{"0.001", "USD", refused}, {"-1", "USD", refused}, {"1e3", "USD", refused}, {"1,200", "KRW", refused}, {"", "USD", refused},
		{"1", "", refused}, {"999999999999999", "KWD", refused},
	} {
		if got, err := ParseMoney("amount", c.text, c.currency); (err != nil) != (c.want == refused) || err == nil && got != c.want {
			t.Errorf("ParseMoney(%q, %s) = %d, %v; want %d", c.text, c.currency, got, err, c.want)
		}
	}
}

func TestARateIsPerMajorUnitAndRoundsDown(t *testing.T) {
	earning := Earning{Rates: map[string]string{"USD": "1.5", "KRW": "0.07"}, Days: 30}
	for currency, want := range map[string]points.Amount{"USD": 151, "KRW": 707, "EUR": 0} {
		paid := Paid{Payment: orders.Payment{Amount: 10100, Currency: currency}}
		earning.Reward(&paid, time.Date(2027, time.March, 1, 9, 0, 0, 0, time.UTC))
		if paid.Points != want || want > 0 && !paid.PointsExpireAt.Equal(time.Date(2027, time.April, 1, 0, 0, 0, 0, time.UTC)) {
			t.Errorf("10100 in %s earns %d until %v, want %d", currency, paid.Points, paid.PointsExpireAt, want)
		}
	}
}
