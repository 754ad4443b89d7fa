package linking

import (
	"context"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/wire"
	"github.com/onefold/onefold/internal/vault"
)

// maxOrderLines bounds one order, which is sealed and shown whole.
const maxOrderLines = 10_000

// An OrderExport is a file of orders, and how to read it.
type OrderExport struct {
	Path    string
	Options export.Options
	// Zone is that of times which name no offset.
	Zone *time.Location
}

// An orderSheet is an export of orders in memory. Each line is its order's hash, its number in the
// file, then a link.Order.
type orderSheet struct {
	sorted
	pages []string
}

func (e OrderExport) open(progress Progress) (*export.Orders, error) {
	if info, err := os.Stat(e.Path); err == nil { // Opening reports a missing file.
		e.Options.Progress = progress.start(filepath.Base(e.Path), info.Size())
	}
	e.Options.Borrow = true
	return export.OpenOrders(e.Path, e.Options, e.Zone)
}

func readOrderSheet(ctx context.Context, file *export.Orders, path string, system link.System, keys *vault.Vault) (*orderSheet, error) {
	s := &orderSheet{}
	s.keyAt = func(p place) string { return s.pages[p.page][p.at:][:link.HashLength] }
	type page struct {
		text   string
		starts []uint32
	}
	var starts [][]uint32
	lines := 0
	err := export.ReadOrders(ctx, file, func(orders iter.Seq[*export.Order]) (packed page, _ error) {
		hash, text := newHashes(keys), make(wire.Writer, 0, 384<<10)
		for o := range orders {
			packed.starts = append(packed.starts, uint32(len(text)))
			line := lineOf(o)
			text = line.Encode(append(text, hash.order(system, o.ID)...).Number(int64(o.Row.Line)))
		}
		packed.text = string(text)
		return packed, nil
	}, func(packed page) error {
		s.pages, starts, lines = append(s.pages, packed.text), append(starts, packed.starts), lines+len(packed.starts)
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.places = make([]place, 0, lines)
	for number, text := range s.pages {
		for _, at := range starts[number] {
			s.places = append(s.places, place{headOf(text[at:]), uint32(number), at})
		}
	}
	s.sort()
	return s, s.check(path)
}

func lineOf(o *export.Order) link.Order {
	line := link.Order{ID: o.ID, Account: o.Account, Currency: o.Currency}
	line.Status, line.Total, line.Priced = o.Status, int64(o.Total), !contact.IsBlank(o.Row.Get(export.OrderTotal))
	if !o.OrderedAt.IsZero() {
		line.OrderedAt = o.OrderedAt.Unix()
	}
	if o.Item != "" {
		line.Items = []link.Item{{Name: o.Item}}
	}
	for name, value := range o.Row.Others() {
		line.Columns = append(line.Columns, link.Column{Name: name, Value: value})
	}
	return line
}

// check finds the orders whose lines do not fit together, before anything is stored.
func (s *orderSheet) check(path string) error {
	for from, to := 0, 0; from < len(s.places); from = to {
		if to = s.end(from); to-from == 1 {
			continue
		}
		number, _ := s.line(from)
		if to-from > maxOrderLines {
			return problem.Invalid("%s:%d: over %d rows have this order's ID: name the right column with --map orders:order_id=COLUMN", path, number, maxOrderLines)
		}
		if _, ok := s.order(from, to); !ok {
			return problem.Invalid("%s:%d: a later row has this order's ID and names another account: give each order one account", path, number)
		}
	}
	return nil
}

// end returns where the lines end of the order that has the given one.
func (s *orderSheet) end(line int) int {
	to := line + 1
	for to < len(s.places) && s.places[to].head == s.places[line].head && s.key(to) == s.key(line) {
		to++
	}
	return to
}

func (s *orderSheet) line(row int) (number int64, line link.Order) {
	p := s.places[row]
	in := wire.Reader(s.pages[p.page][p.at+link.HashLength:])
	number = in.Number()
	return number, link.DecodeOrder(in)
}

func (s *orderSheet) order(from, to int) (link.Order, bool) {
	lines := make([]link.Order, to-from)
	for i := range lines {
		_, lines[i] = s.line(from + i)
	}
	return link.Fold(lines)
}
