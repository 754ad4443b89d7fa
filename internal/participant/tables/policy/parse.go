package policy

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// MaxBytes is the size of the largest policy.
const MaxBytes = 4 << 20

const wholeFile = "the policy"

// Parse reads a policy. Its error is Faults. Marks are not faults yet, so that a check can report
// them together with what only the database shows.
func Parse(text []byte) (*Policy, error) {
	if len(text) > MaxBytes {
		return nil, Faults{{Message: "the policy is larger than 4 MiB: check that this is the file that tables scan wrote"}}
	}
	for number, line := range bytes.Split(text, []byte("\n")) {
		if !utf8.Valid(line) || bytes.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\r' }) {
			return nil, Faults{{Line: number + 1, Message: "this is not UTF-8 text: save the policy as that"}}
		}
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, Faults{{Line: 1, Message: "the policy is empty: draft one with onefold tables scan"}}
	} else if err != nil {
		return nil, malformed(err)
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return nil, malformed(err)
	} else if err == nil && second.Content[0].Tag != "!!null" {
		return nil, Faults{{Line: second.Line, Message: "a second YAML document begins here: a policy is one"}}
	}

	r, p, root := &reader{}, &Policy{}, document.Content[0]
	r.fields(root, wholeFile, fields{
		"accounts": func(node *yaml.Node, place string) { p.Accounts = r.accounts(node, place) },
		"blockers": func(node *yaml.Node, place string) {
			for _, item := range r.items(node, place) {
				p.Blockers = append(p.Blockers, r.blocker(item))
			}
		},
		"tables": func(node *yaml.Node, place string) {
			r.entries(node, place, func(name Word, value *yaml.Node) { p.Tables = append(p.Tables, r.table(name, value)) })
		},
	})
	if p.Accounts.Table.Text == "" {
		r.fault(root.Line, "accounts.table is missing: name the table that holds the accounts")
	}
	if p.Marks = r.marks; len(r.faults) > 0 {
		return nil, r.faults
	}
	return p, nil
}

// malformed words a syntax error. The library gives every line but the first.
func malformed(err error) Faults {
	fault := Fault{Message: strings.TrimPrefix(err.Error(), "yaml: ") + ": mend the YAML there"}
	if !strings.HasPrefix(fault.Message, "line ") && !strings.Contains(fault.Message, "anchor") {
		fault.Line = 1
	}
	return Faults{fault}
}

func (r *reader) accounts(node *yaml.Node, place string) (a Accounts) {
	r.fields(node, place, fields{
		"table":      r.word(&a.Table),
		"id":         r.word(&a.ID),
		"set_source": r.assignments(&a.SetSource),
		"set_target": r.assignments(&a.SetTarget),
		"sum": func(node *yaml.Node, place string) {
			a.SumDecided = true
			r.words(&a.Sum)(node, place)
		},
	})
	return a
}

func (r *reader) blocker(node *yaml.Node) (b Blocker) {
	r.fields(node, "a blocker", fields{"when": r.word(&b.When), "message": r.word(&b.Message)})
	if b.When.Line == 0 || b.Message.Line == 0 {
		r.fault(node.Line, "a blocker needs both when, a SQL condition, and message, for the customer")
	}
	return b
}

func (r *reader) table(name Word, node *yaml.Node) Table {
	t, label := Table{Name: name}, Word{}
	r.fields(node, name.Text, fields{
		"label": r.word(&label),
		"columns": func(node *yaml.Node, place string) {
			r.entries(node, place, func(column Word, value *yaml.Node) {
				t.Columns = append(t.Columns, r.column(column, value, name.Text+"."+column.Text))
			})
		},
		"keys": func(node *yaml.Node, place string) {
			for _, item := range r.items(node, place) {
				t.Keys = append(t.Keys, r.key(item, place))
			}
		},
		"on_conflict": choice(r, &t.OnConflict, KeepTarget, KeepSource, Sum),
		"sum":         r.words(&t.Sum),
		"set":         r.assignments(&t.Set),
		"demote":      r.assignments(&t.Demote),
		"pairs": func(node *yaml.Node, place string) {
			for _, item := range r.items(node, place) {
				t.Pairs = append(t.Pairs, r.pair(item, place))
			}
		},
		"ignore_edits": r.words(&t.IgnoreEdits),
	})
	if t.Label = label.Text; t.OnConflict == Sum && len(t.Sum) == 0 {
		r.fault(name.Line, "%s says on_conflict: sum, but not of what: add sum: [COLUMN]", name.Text)
	}
	if len(t.Sum) > 0 && t.OnConflict == "" {
		t.OnConflict = Sum
	}
	return t
}

func (r *reader) column(name Word, node *yaml.Node, place string) Column {
	c := Column{Name: name}
	rule := choice(r, &c.Rule, Move, Keep, Revoke, Ignore)
	if node.Kind != yaml.MappingNode {
		rule(node, place)
		return c
	}
	r.fields(node, place, fields{
		"rule": rule, "references": r.word(&c.References), "where": r.word(&c.Where),
		"both_sides": r.flag(&c.BothSides), "restore": r.flag(&c.Restore), "set": r.assignments(&c.Set), "with": r.words(&c.With),
	})
	switch {
	case c.Rule == "":
		r.fault(name.Line, "%s has no rule: add rule: move, keep, revoke or ignore", place)
	case c.Rule != Revoke && c.Rule != Undecided && (c.BothSides || c.Restore || c.Set != nil || c.With != nil):
		r.fault(name.Line, "%s is not revoked: remove both_sides, restore, set and with", place)
	case c.Set != nil && c.Where.Text == "":
		r.fault(name.Line, "%s sets columns to revoke rows: add where, a condition that holds until a row is revoked", place)
	case c.Set != nil && c.Restore:
		r.fault(name.Line, "%s has both set and restore, but only deleted rows are restored: remove one", place)
	}
	return c
}

func (r *reader) key(node *yaml.Node, place string) (k Key) {
	switch node.Kind {
	case yaml.MappingNode:
		r.fields(node, place, fields{"columns": r.words(&k.Columns), "where": r.word(&k.Where)})
	case yaml.SequenceNode:
		r.words(&k.Columns)(node, place)
	}
	if len(k.Columns) == 0 {
		r.fault(node.Line, "%s must be a list of keys, each a list of columns: write [[poll_id, user_id]]", place)
	}
	return k
}

func (r *reader) pair(node *yaml.Node, place string) (p Pair) {
	var columns []Word
	r.fields(node, place, fields{
		"columns": r.words(&columns), "on_self": choice(r, &p.OnSelf, DropSelf, ClearSelf, KeepSelf, AllowSelf), "ordered": r.flag(&p.Ordered),
	})
	if copy(p.Columns[:], columns); len(columns) != 2 || p.OnSelf == "" {
		r.fault(node.Line, "each of %s needs two columns and on_self: write {columns: [a, b], on_self: drop}", place)
	}
	return p
}
