package linking

import (
	"cmp"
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
	"github.com/onefold/onefold/internal/spool"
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

// An orderSheet is the lines whose orders' hashes start with one letter, so that only a sixtieth of
// an export is in memory at once. Each line is that hash, then as one text its number in the file and
// a link.Order.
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

// spoolOrders reads and checks an export of orders, and returns how many lines it has.
func spoolOrders(ctx context.Context, file *export.Orders, path string, system link.System, keys *vault.Vault, to *spool.Spool) (count int, _ error) {
	type page struct {
		text wire.Writer
		ends []int
	}
	err := export.ReadOrders(ctx, file, func(orders iter.Seq[*export.Order]) (packed page, _ error) {
		hash := newHashes(keys)
		packed.text = make(wire.Writer, 0, 384<<10)
		var encoded wire.Writer
		for o := range orders {
			encoded = new(lineOf(o)).Encode(encoded[:0].Number(int64(o.Row.Line)))
			packed.text = append(append(packed.text, hash.order(system, o.ID)...).Number(int64(len(encoded))), encoded...)
			packed.ends = append(packed.ends, len(packed.text))
		}
		return packed, nil
	}, func(packed page) error {
		start := 0
		for _, end := range packed.ends {
			if err := to.Add(int(packed.text[start]), packed.text[start:end]); err != nil {
				return err
			}
			start, count = end, count+1
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return count, eachOrderSheet(to, func(s *orderSheet) error { return cmp.Or(ctx.Err(), s.check(path)) })
}

// eachOrderSheet visits the sheets in the order of their hashes. Small ones are joined, to save commits.
func eachOrderSheet(from *spool.Spool, visit func(*orderSheet) error) error {
	s := &orderSheet{}
	s.keyAt = func(p place) string { return s.pages[p.page][p.at:][:link.HashLength] }
	for part := range from.Parts() {
		for number := range from.Pages(part) {
			page, err := from.Page(part, number)
			if err != nil {
				return err
			}
			for rest := wire.Reader(page); rest != ""; rest.Text() {
				s.places = append(s.places, place{headOf(string(rest)), uint32(len(s.pages)), uint32(len(page) - len(rest))})
				rest = rest[link.HashLength:]
			}
			s.pages = append(s.pages, page)
		}
		if len(s.places) >= rowsPerPage || part == from.Parts()-1 {
			s.sort()
			if err := visit(s); err != nil {
				return err
			}
			s.places, s.pages = s.places[:0], nil
		}
	}
	return nil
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
	in = wire.Reader(in.Text())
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
