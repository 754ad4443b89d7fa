package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/ledger"
)

const pageItems = 1000

// jsonFlag is the flag of every command that prints either for people or for programs.
type jsonFlag struct {
	JSON bool `name:"json" help:"Print JSON, one item a line."`
}

// listFlags are the flags of a list that can be long.
type listFlags struct {
	jsonFlag
	Limit uint32 `default:"100" help:"The most items to print, or 0 for all."`
}

// printLine prints one line of JSON.
func printLine[T any](console console, item T) error {
	line, err := json.Marshal(item, json.Deterministic(true))
	if err == nil {
		_, err = fmt.Fprintln(console.out, inert(string(line)))
	}
	return err
}

// inert escapes, as JSON does, the characters that a terminal would obey. Lines and tabs stay.
func inert(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	return safe.String()
}

// printCells prints a row of a table. Whatever a cell holds, it stays text and stays in its cell.
func printCells(table io.Writer, cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		if at, ok := cell.(time.Time); ok {
			cell = at.Format(time.RFC3339)
		}
		texts[i] = cmp.Or(printable(fmt.Sprint(cell)), "-")
	}
	fmt.Fprintln(table, strings.Join(texts, "\t"))
}

// A layout is how items look to people: a header with tabs, and each item's cells.
type layout[T any] struct {
	header string
	cells  func(T) []any
}

func (l layout[T]) print(console console, as jsonFlag, items ...T) error {
	if as.JSON {
		for _, item := range items {
			if err := printLine(console, item); err != nil {
				return err
			}
		}
		return nil
	}
	table := newTable(console, l.header)
	for _, item := range items {
		printCells(table, l.cells(item)...)
	}
	return table.Flush()
}

// section prints a further table for people, if it has rows.
func (l layout[T]) section(console console, items []T) error {
	if len(items) == 0 {
		return nil
	}
	return l.print(console, jsonFlag{}, items...)
}

// list prints a page at a time, so a list of any length takes little memory.
func (l layout[T]) list(console console, f listFlags, read func(ledger.PageAt) (ledger.Page[T], error)) error {
	at := ledger.PageAt{Limit: pageItems}
	for left := int(f.Limit); ; {
		if f.Limit > 0 {
			at.Limit = min(left, pageItems)
		}
		page, err := read(at)
		if err == nil {
			err = l.print(console, f.jsonFlag, page.Items...)
		}
		if at.After = page.Next; err != nil || at.After == "" {
			return err
		}
		if left -= len(page.Items); f.Limit > 0 && left == 0 {
			fmt.Fprintf(console.err, "More follow the first %d: raise --limit, or give 0 for all.\n", f.Limit)
			return nil
		}
	}
}

// printPages prints a whole list as JSON.
func printPages[T any](console console, read func(ledger.PageAt) (ledger.Page[T], error)) error {
	return layout[T]{}.list(console, listFlags{jsonFlag: jsonFlag{JSON: true}}, read)
}
