package payment

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
)

var (
	decimal      = regexp.MustCompile(`^\d{1,15}(\.\d{1,9})?$`)
	currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)

	// The currencies whose minor unit, by ISO 4217, is not a hundredth.
	wholeUnits  = strings.Fields("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF")
	thousandths = strings.Fields("BHD IQD JOD KWD LYD OMR TND")
)

// Decimals returns the digits of a currency's minor unit by ISO 4217, which is what every amount is
// counted in. x/text has the digits that prices usually show, and those differ, as for IDR.
func Decimals(currency string) int {
	switch {
	case slices.Contains(wholeUnits, currency):
		return 0
	case slices.Contains(thousandths, currency):
		return 3
	}
	return 2
}

func minorPerMajor(currency string) *big.Rat {
	return big.NewRat(int64(math.Pow10(Decimals(currency))), 1)
}

// parseDecimal returns nil for anything but plain digits with an optional fraction.
func parseDecimal(text string) *big.Rat {
	if !decimal.MatchString(text) {
		return nil
	}
	exact, _ := new(big.Rat).SetString(text)
	return exact
}

// ParseMoney reads an amount such as "11.50", which is the given field, exactly into minor units.
func ParseMoney(field, text, currency string) (orders.Money, error) {
	if amount := parseDecimal(text); amount != nil && currency != "" {
		if amount.Mul(amount, minorPerMajor(currency)); amount.IsInt() && amount.Num().Int64() <= int64(orders.MaxMoney) {
			return orders.Money(amount.Num().Int64()), nil
		}
	}
	return 0, problem.Invalid("%s is not an amount of its currency: send a decimal in whole minor units, with the currency", field)
}

// Earning says what payments earn.
type Earning struct {
	// Rates has the points for one major unit, such as a dollar, by currency. Others earn nothing.
	Rates  map[string]string `json:"rates,omitempty"`
	Wallet points.Wallet     `json:"wallet,omitempty"`
	// Days is how long points last after the day of the payment, in UTC. Zero is for ever.
	Days int `json:"days,omitzero"`
}

// Check refuses rates that cannot be read.
func (e Earning) Check() error {
	for _, currency := range sortedKeys(e.Rates) {
		if !currencyCode.MatchString(currency) || parseDecimal(e.Rates[currency]) == nil {
			return problem.Invalid("--rate %s=%s is not a currency and a decimal: write USD=1 or KRW=0.01, in capitals", currency, e.Rates[currency])
		}
	}
	return nil
}

// Reward gives a payment its points, rounded down.
func (e Earning) Reward(paid *Paid, paidAt time.Time) {
	earned := parseDecimal(e.Rates[paid.Currency])
	if earned == nil {
		return
	}
	earned.Mul(earned, big.NewRat(int64(paid.Amount), 1)).Quo(earned, minorPerMajor(paid.Currency))
	paid.Points, paid.Wallet = points.MaxAmount, e.Wallet
	if whole := new(big.Int).Quo(earned.Num(), earned.Denom()); whole.Cmp(big.NewInt(int64(points.MaxAmount))) < 0 {
		paid.Points = points.Amount(whole.Int64())
	}
	if e.Days > 0 {
		// Reports of one payment differ by seconds, which must not show in the result.
		paid.PointsExpireAt = new(paidAt.UTC().Truncate(24*time.Hour).AddDate(0, 0, e.Days+1))
	}
}
