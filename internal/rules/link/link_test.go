package link

import (
	"math"
	"reflect"
	"testing"

	"github.com/onefold/onefold/internal/rules/wire"
)

func TestErrorBound(t *testing.T) {
	// With no wrong link the bound is 1 - 0.05^(1/n), and with one right link it is 0.95^(1/n). For large
	// n it nears the Poisson bounds of 4.744/n for one wrong link, and 16.96/n for ten.
	for _, c := range []struct {
		right, wrong int64
		want         float64
	}{
		{0, 0, 1}, {0, 3, 1}, {1, 0, 0.95}, {299, 0, 1 - math.Pow(0.05, 1.0/299)}, {1, 9999, math.Pow(0.95, 1e-4)},
		{9999, 1, 4.744e-4}, {9990, 10, 16.96e-4},
	} {
		if got := (Tally{Right: c.right, Wrong: c.wrong}).ErrorBound(); math.Abs(got/c.want-1) > 0.001 {
			t.Errorf("%d right and %d wrong: got %v, want %v", c.right, c.wrong, got, c.want)
		}
	}
	if (Tally{Right: DefaultSampleSize}).ErrorBound() >= 0.01 || (Tally{Right: DefaultSampleSize - 1}).ErrorBound() < 0.01 {
		t.Error("the default sample is not the smallest that bounds errors below 1%")
	}
}

func FuzzDecodeOrder(f *testing.F) {
	details := Details{Status: "paid", Total: -5, Priced: true, Columns: []Column{{"size", "L"}}}
	f.Add(string((&Order{ID: "O1", Account: "L1", OrderedAt: -1, Details: details, Items: []Item{{"Hat", details}}}).Encode(nil)))
	f.Fuzz(func(t *testing.T, text string) {
		order := DecodeOrder(wire.Reader(text))
		if again := DecodeOrder(wire.Reader(order.Encode(nil))); !reflect.DeepEqual(order, again) {
			t.Errorf("%+v came back as %+v", order, again)
		}
	})
}
