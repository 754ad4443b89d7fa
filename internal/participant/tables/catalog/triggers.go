package catalog

import (
	"regexp"
	"slices"
	"strings"
)

var stampName = regexp.MustCompile(`(?i)updated|modified|changed|last_?update|mtime`)

// Stamp marks the columns that an UPDATE trigger on a table assigns, there or in another table.
// They change whenever onefold touches a row, so a change to them is no sign of an edit.
func (s Schema) Stamp(on *Table, body string) {
	for _, c := range on.Columns {
		// A trigger may leave the work to a function that its text does not show.
		c.Stamped = c.Stamped || stampName.MatchString(c.Name) && c.Kind == Time
	}
	tokens := Tokens(body)
	var updated []*Table
	for i, token := range tokens {
		switch {
		case token.Is("SET") && i > 1:
			updated = s.updatedBefore(tokens[:i])
		case token.Is("WHERE"), token.Is(";"):
			updated = nil
		case (token.Is("=") || token.Is(":=")) && i > 1:
			start, tables := i-2, updated
			if tokens[start].Is(".") && start > 1 {
				if start -= 2; tokens[start+1].Is("NEW") {
					tables = []*Table{on}
				}
			}
			if !slices.ContainsFunc([]string{";", ",", "SET", "BEGIN", "THEN", "ELSE"}, tokens[start].Is) {
				continue
			}
			for _, t := range tables {
				if c := t.Column(tokens[i-1].Name); c != nil {
					c.Stamped = true
				}
			}
		}
	}
}

// updatedBefore returns the tables named between a statement's UPDATE and the end of tokens.
func (s Schema) updatedBefore(tokens []Token) (tables []*Table) {
	for _, token := range slices.Backward(tokens) {
		if token.Is("UPDATE") {
			return tables
		}
		if token.Is(";") || token.Is("BEGIN") {
			break
		}
		for _, t := range s {
			if strings.EqualFold(t.Bare, token.Name) {
				tables = append(tables, t)
			}
		}
	}
	return nil
}
