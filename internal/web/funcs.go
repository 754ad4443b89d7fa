package web

import (
	"fmt"
	"html/template"
	"reflect"
	"time"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/words"
)

var (
	dateLayouts = map[words.Language]string{words.English: "2 Jan 2006", words.Korean: "2006년 1월 2일"}
	timeLayout  = " 15:04 MST"
)

// funcs is what every template may call. Templates have no static types, so these take any.
//
//	{{t "id" "Name" .Name}}     a message, with its blanks filled
//	{{count "id" .N}}           a message with plural forms
//	{{number .N}}  {{money .MinorUnits "KRW"}}  {{date .Time}}  {{time .Time}}
//	{{asset "base.css"}}  {{lang}}  {{company}}  {{support}}  {{logo}}
func (a *Area) funcs(l words.Language) template.FuncMap {
	return template.FuncMap{
		"t": func(id string, blanks ...any) (string, error) { return a.words.Say(l, id, valuesOf(blanks)) },
		"count": func(id string, n any, blanks ...any) (string, error) {
			return a.words.Count(l, id, integer(n), valuesOf(blanks))
		},
		"number":  func(n any) string { return l.Number(integer(n)) },
		"money":   func(minorUnits, code any) string { return money(l, integer(minorUnits), fmt.Sprint(code)) },
		"date":    func(t time.Time) string { return t.In(a.Zone).Format(dateLayouts[l]) },
		"time":    func(t time.Time) string { return t.In(a.Zone).Format(dateLayouts[l] + timeLayout) },
		"asset":   a.assets.url,
		"lang":    func() words.Language { return l },
		"support": func() string { return a.Support },
		"company": func() string { return a.Company },
		"logo": func() (string, error) {
			if a.Logo == nil {
				return "", nil
			}
			return a.assets.url(a.Logo.name)
		},
	}
}

func integer(n any) int64 { return reflect.Indirect(reflect.ValueOf(n)).Int() }

func valuesOf(pairs []any) words.Values {
	values := words.Values{}
	for i := 1; i < len(pairs); i += 2 {
		values[fmt.Sprint(pairs[i-1])] = fmt.Sprint(pairs[i])
	}
	return values
}

func money(l words.Language, minorUnits int64, code string) string {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return l.Number(minorUnits) + " " + code
	}
	digits := payment.Decimals(unit.String())
	amount := float64(minorUnits)
	for range digits {
		amount /= 10
	}
	printer := message.NewPrinter(language.Make(string(l)))
	return printer.Sprint(currency.Symbol(unit)) + printer.Sprint(number.Decimal(amount, number.Scale(digits)))
}
