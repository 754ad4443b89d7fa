package draft

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

const commentWidth = 100

// A text is YAML being written. A library would not place the comments, which are half of a draft.
type text struct {
	lines []string
	depth int
}

func (t *text) line(format string, args ...any) {
	t.lines = append(t.lines, strings.Repeat("  ", t.depth)+fmt.Sprintf(format, args...))
}

func (t *text) blank() { t.lines = append(t.lines, "") }

// comment wraps its words, which also keeps a line break in a name from ending it.
func (t *text) comment(format string, args ...any) {
	line := "#"
	for word := range strings.FieldsSeq(fmt.Sprintf(format, args...)) {
		if line != "#" && 2*t.depth+len(line)+len(word) >= commentWidth {
			t.line("%s", line)
			line = "#"
		}
		line += " " + strings.Map(printable, word)
	}
	t.line("%s", line)
}

func printable(r rune) rune {
	if !strconv.IsPrint(r) {
		return '?'
	}
	return r
}

func (t *text) nest(name string, write func()) {
	t.line("%s:", scalar(name))
	t.depth++
	write()
	t.depth--
}

// field writes one value. Of those that come from a database, only a mark is ever written bare as one.
func (t *text) field(name, value string) { t.line("%s: %s", scalar(name), scalar(value)) }

func (t *text) mark(name string) { t.line("%s: %s", scalar(name), policy.Undecided) }

var (
	plainScalar = regexp.MustCompile(`^[\pL_]([\pL\pN_. ]*[\pL\pN_])?$`)
	yamlWord    = regexp.MustCompile(`(?i)^(null|true|false|yes|no|on|off|y|n|` + policy.Undecided + `)$`)
)

func scalar(value string) string {
	switch {
	case plainScalar.MatchString(value) && !yamlWord.MatchString(value):
		return value
	case strings.Contains(value, `"`) && !strings.Contains(value, "'") && strings.Map(printable, value) == value:
		return "'" + value + "'"
	}
	return strconv.Quote(value)
}

func list(names []string) string { return "[" + sqldb.List(names, scalar) + "]" }

func columnList(columns ...*catalog.Column) string { return list(catalog.Names(columns)) }
