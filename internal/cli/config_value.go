package cli

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"
)

// A setting is one key of the configuration file, and its value.
type setting struct {
	name       string
	key, value *yaml.Node
}

// valueFor returns the value as kong takes it. Every scalar stays the text that was written, so it
// means what it would on the command line, whatever YAML would make of 0123 or NO.
func (s setting) valueFor(flag *kong.Flag) (any, error) {
	var texts []string
	for _, item := range s.value.Content {
		if item = followed(item); item.Kind != yaml.ScalarNode || isNull(item) {
			return nil, fmt.Errorf("%s has an item that is empty or nested, on line %d: write each as text", s.name, item.Line)
		}
		texts = append(texts, item.Value)
	}
	switch {
	case isNull(s.value):
		return nil, fmt.Errorf("%s has no value: give %s, or remove the line", s.name, wantedBy(flag))
	case s.value.Kind == yaml.ScalarNode:
		return s.value.Value, nil
	case s.value.Kind == yaml.SequenceNode && flag.IsSlice():
		return listOf(flag, texts), nil
	case s.value.Kind == yaml.MappingNode && flag.IsMap():
		return s.mapOf(flag, texts)
	}
	return nil, s.misfit(flag)
}

// Kong takes texts as they are from a list or a map, but parses other types only from one line.
func holdsTexts(flag *kong.Flag, separator rune) bool {
	return flag.Target.Type().Elem().Kind() == reflect.String || separator == -1
}

func listOf(flag *kong.Flag, texts []string) any {
	if !holdsTexts(flag, flag.Tag.Sep) {
		return kong.JoinEscaped(texts, flag.Tag.Sep)
	}
	list := []any{}
	for _, text := range texts {
		list = append(list, text)
	}
	return list
}

func (s setting) mapOf(flag *kong.Flag, texts []string) (any, error) {
	entries := map[string]any{}
	var pairs []string
	for pair := range slices.Chunk(texts, 2) {
		if entries[pair[0]] != nil {
			return nil, fmt.Errorf("%s has %q twice: keep one", s.name, pair[0])
		}
		entries[pair[0]], pairs = pair[1], append(pairs, pair[0]+"="+pair[1])
	}
	if holdsTexts(flag, flag.Tag.MapSep) {
		return entries, nil
	}
	return kong.JoinEscaped(pairs, flag.Tag.MapSep), nil
}

// check parses the value as the flag would, and throws the result away. Its error never quotes the
// value, which may be a secret.
func (s setting) check(flag *kong.Flag) error {
	value, err := s.valueFor(flag)
	if err != nil {
		return err
	}
	trial := *flag.Value
	trial.Set, trial.Active = false, false // a file that is named is looked for only by the command that needs it
	err = trial.Parse(kong.Scan().PushTyped(value, kong.FlagValueToken), reflect.New(flag.Target.Type()).Elem())
	if err != nil || flag.Enum != "" && !flag.IsCumulative() && !flag.EnumMap()[s.value.Value] {
		return s.misfit(flag)
	}
	return nil
}

func (s setting) misfit(flag *kong.Flag) error {
	return fmt.Errorf("%s has the wrong form: give %s", s.name, wantedBy(flag))
}

func wantedBy(flag *kong.Flag) string {
	switch target := flag.Target; {
	case flag.Enum != "":
		return "one of " + strings.Join(flag.EnumSlice(), ", ")
	case target.Type() == reflect.TypeFor[time.Duration]():
		return "a time such as 30s, 15m or 720h"
	case flag.IsBool():
		return "true or false"
	case target.CanUint():
		return fmt.Sprintf("a whole number from 0 to %d", ^uint64(0)>>(64-target.Type().Bits()))
	case target.CanInt():
		return "a whole number"
	case flag.IsMap():
		return `"key: value" lines, as for --` + flag.Name + "=" + flag.FormatPlaceHolder()
	case flag.IsSlice():
		return "a list, as for --" + flag.Name + "=" + flag.FormatPlaceHolder()
	}
	return "one value, as for --" + flag.Name + "=" + flag.FormatPlaceHolder()
}

func followed(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }
