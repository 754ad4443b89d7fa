package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A reader walks the YAML and gathers every fault, so that one run reports them all. It never
// follows an alias, so its work is bounded by the file's size.
type reader struct{ faults, marks Faults }

func (r *reader) fault(line int, format string, args ...any) {
	r.faults = append(r.faults, Fault{Line: line, Message: fmt.Sprintf(format, args...)})
}

// is reports whether the node is of that kind. A mapping or a list may be left empty.
func (r *reader) is(node *yaml.Node, kind yaml.Kind, place, wanted string) bool {
	switch {
	case node.Kind == yaml.ScalarNode && node.Value == Undecided && node.Style == 0:
		r.marks = append(r.marks, Fault{node.Line, place + " is undecided: replace the mark with one of the choices in the comment above it", true})
	case node.Tag == "!!null" && kind == yaml.ScalarNode:
		r.fault(node.Line, "%s is empty: it must be %s", place, wanted)
	case node.Kind == kind:
		return true
	case node.Kind == yaml.AliasNode:
		r.fault(node.Line, "%s is an alias: write the value out", place)
	case node.Tag != "!!null":
		r.fault(node.Line, "%s must be %s", place, wanted)
	}
	return false
}

// entries visits a mapping, in order.
func (r *reader) entries(node *yaml.Node, place string, visit func(name Word, value *yaml.Node)) {
	if !r.is(node, yaml.MappingNode, place, "a mapping of names to values") {
		return
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		name := Word{pair[0].Value, pair[0].Line}
		if first, repeated := seen[name.Text]; repeated {
			r.fault(name.Line, "%s has %q twice: join it with the one on line %d", place, name.Text, first)
			continue
		}
		seen[name.Text] = name.Line
		visit(name, pair[1])
	}
}

// fields says how to read each field of a mapping, given the field's place.
type fields map[string]func(node *yaml.Node, place string)

func (r *reader) fields(node *yaml.Node, place string, known fields) {
	r.entries(node, place, func(name Word, value *yaml.Node) {
		if read := known[name.Text]; read != nil {
			read(value, strings.TrimPrefix(place+"."+name.Text, wholeFile+"."))
		} else {
			r.fault(name.Line, "%s has no field %q: use %s", place, name.Text, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		}
	})
}

func (r *reader) items(node *yaml.Node, place string) []*yaml.Node {
	if r.is(node, yaml.SequenceNode, place, "a list") {
		return node.Content
	}
	return nil
}

func (r *reader) word(into *Word) func(*yaml.Node, string) {
	return func(node *yaml.Node, place string) {
		if into.Line = node.Line; !r.is(node, yaml.ScalarNode, place, "text, in quotes if it has signs") {
			return
		}
		if into.Text = strings.TrimSpace(node.Value); into.Text == "" {
			r.fault(node.Line, "%s is empty: give it a value", place)
		}
	}
}

func (r *reader) words(into *[]Word) func(*yaml.Node, string) {
	return func(node *yaml.Node, place string) {
		for _, item := range r.items(node, place) {
			var word Word
			if r.word(&word)(item, place); slices.ContainsFunc(*into, func(w Word) bool { return w.Text == word.Text }) {
				r.fault(item.Line, "%s has %q twice: remove one", place, word.Text)
			}
			*into = append(*into, word)
		}
	}
}

func (r *reader) assignments(into *[]Assignment) func(*yaml.Node, string) {
	return func(node *yaml.Node, place string) {
		r.entries(node, place, func(column Word, value *yaml.Node) {
			assignment := Assignment{Column: column}
			if value.Tag == "!!null" && strings.EqualFold(value.Value, "null") {
				value.Tag = "!!str" // SQL's NULL
			}
			r.word(&assignment.SQL)(value, place+"."+column.Text)
			*into = append(*into, assignment)
		})
	}
}

func (r *reader) flag(into *bool) func(*yaml.Node, string) {
	return func(node *yaml.Node, place string) {
		if r.is(node, yaml.ScalarNode, place, "true or false") && node.Decode(into) != nil {
			r.fault(node.Line, "%s must be true or false", place)
		}
	}
}

// choice reads one of the choices. A mark reads as Undecided.
func choice[T ~string](r *reader, into *T, choices ...T) func(*yaml.Node, string) {
	return func(node *yaml.Node, place string) {
		wanted := "one of " + strings.ReplaceAll(strings.Trim(fmt.Sprint(choices), "[]"), " ", ", ")
		if *into = Undecided; r.is(node, yaml.ScalarNode, place, wanted) {
			if *into = T(node.Value); !slices.Contains(choices, *into) {
				r.fault(node.Line, "%s is %q: it must be %s", place, node.Value, wanted)
			}
		}
	}
}
