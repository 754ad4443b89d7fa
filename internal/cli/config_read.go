package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"

	"github.com/onefold/onefold/internal/problem"
)

const maxConfigBytes = 1 << 20

// read checks every key and value, whichever command runs: a mistake shows at the first use of the
// file, and not at the next restart of the one command that it concerns.
func (f *configFile) read(path string, root *kong.Node) error {
	if f.path = path; path == "" {
		return nil
	}
	text, err := readAtMost(f.path, maxConfigBytes+1)
	if err != nil {
		return problem.Invalid("--config: %v: name a YAML file that can be read", err)
	}
	if len(text) > maxConfigBytes {
		return problem.Invalid("--config: %s has more than %d bytes: name a configuration file", printable(f.path), maxConfigBytes)
	}
	f.settings = map[scopedName]setting{}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return problem.Invalid("%s: %s: write it as YAML, in UTF-8, indented with spaces", printable(f.path), strings.TrimPrefix(err.Error(), "yaml: "))
		}
		if err := f.readSection(root, document.Content[0]); err != nil {
			return err
		}
	}
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

func (f *configFile) readSection(command *kong.Node, section *yaml.Node) error {
	if section.Kind != yaml.MappingNode && !isNull(section) {
		return f.fault(section, `this is not a list of settings: write each as "name: value"`)
	}
	for pair := range slices.Chunk(section.Content, 2) {
		s := setting{name: strings.ReplaceAll(pair[0].Value, "_", "-"), key: pair[0], value: followed(pair[1])}
		flags := slices.DeleteFunc(flagsUnder(command), func(flag *kong.Flag) bool { return flag.Name != s.name && !slices.Contains(flag.Aliases, s.name) })
		child := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == s.name })
		var err error
		switch {
		case child >= 0 && (len(flags) == 0 || s.value.Kind == yaml.MappingNode || isNull(s.value)):
			err = f.readSection(command.Children[child], s.value)
		case len(flags) == 0:
			err = f.fault(s.key, "%q is not a setting: %s", s.key.Value, remedyFor(command, s.name))
		default:
			s.name = flags[0].Name
			err = f.add(command, s, flags)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// add keeps a setting whose value suits at least one of the flags that have its name.
func (f *configFile) add(command *kong.Node, s setting, flags []*kong.Flag) error {
	name := scopedName{command, s.name}
	if earlier, ok := f.settings[name]; ok {
		return f.fault(s.key, "%s is set on line %d too: keep one", s.name, earlier.key.Line)
	}
	var first error
	for _, flag := range flags {
		err := s.check(flag)
		if err == nil {
			f.settings[name] = s
			return nil
		}
		first = cmp.Or(first, err)
	}
	return f.fault(s.key, "%v", first)
}

// flagsUnder returns the flags that a command and those below it let a file set.
func flagsUnder(command *kong.Node) (flags []*kong.Flag) {
	if command.Parent != nil { // the root's are --help and the like
		flags = slices.Clone(command.Flags)
	}
	for _, child := range command.Children {
		flags = append(flags, flagsUnder(child)...)
	}
	return flags
}

func remedyFor(command *kong.Node, unknown string) string {
	var names []string
	for _, flag := range flagsUnder(command) {
		names = append(names, flag.Name)
	}
	for _, child := range command.Children {
		names = append(names, child.Name)
	}
	if name, ok := nearest(unknown, names); ok {
		return "did you mean " + name + "?"
	}
	if command.Leaf() {
		return fmt.Sprintf("remove it, or use a flag's name from %q", command.FullPath()+" --help")
	}
	return fmt.Sprintf("remove it, or use a flag's name from %q", command.FullPath()+" COMMAND --help")
}

func (f *configFile) place(at *yaml.Node) string {
	return fmt.Sprintf("%s, line %d", printable(f.path), at.Line)
}

func (f *configFile) fault(at *yaml.Node, format string, args ...any) error {
	return problem.Invalid("%s: %s", f.place(at), fmt.Sprintf(format, args...))
}

// nearest returns the name that a misspelt word was most likely meant to be.
func nearest(word string, names []string) (best string, found bool) {
	const maxEdits = 2
	least := min(maxEdits, len(word)/2) + 1
	for _, name := range names {
		if edits := levenshtein.ComputeDistance(strings.ToLower(word), name); edits < least {
			best, least = name, edits
		}
	}
	return best, best != ""
}
