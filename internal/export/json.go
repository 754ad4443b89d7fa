package export

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
)

// maxWrapperBytes bounds what stands before the list of rows, and after it. A Keycloak realm keeps
// its users among much else.
const maxWrapperBytes = 64 << 20

// listKeys are the keys under which a document may hold its rows.
var listKeys = []string{`"users"`, `"accounts"`, `"customers"`, `"members"`, `"orders"`, `"records"`, `"data"`}

var errFoundList = errors.New("found the list of rows")

// isJSON is not fooled by a title in brackets above a table.
func isJSON(head string) bool {
	at, opening, err := expect(head, 0, '{', '[')
	if err != nil {
		return false
	}
	if opening == '[' {
		_, _, err = expect(head, at, '{', ']')
	} else {
		_, _, err = expect(head, at, '"', '}')
	}
	return !errors.Is(err, errJSONSyntax)
}

// A jsonFile is objects one after another, as in NDJSON, or in a list.
type jsonFile struct {
	*binder
	text       *blocks
	opening    string // the document up to the [ of its list, if it has one
	listEnded  bool
	linePerRow bool
	shapes     shapes
}

func openJSON(text *blocks, b *binder) (source, error) {
	f := &jsonFile{binder: b, text: text, shapes: shapes{known: map[string]*layout{}}}
	for size := blockBytes; ; size *= 4 {
		head, err := text.peek(size)
		if err != nil {
			return nil, err
		}
		at, err := f.findRows(head)
		if err == nil {
			f.opening = head[:at]
			return f.next, text.take(f.opening).checkEncoding()
		}
		if !errors.Is(err, errJSONEnds) || text.ended {
			return nil, text.take(head).invalidAt(at, "%v", err)
		}
		if size >= maxWrapperBytes {
			return nil, invalidAt(b.path, 1, `no list of rows starts in the first 64 MiB: put them under "users", or one on each line`)
		}
	}
}

// findRows returns where the rows start: after the [ of their list, or else at 0.
func (f *jsonFile) findRows(head string) (int, error) {
	start := skipSpace(head, 0)
	if head[start] == '[' {
		return start + 1, nil
	}
	if end, err := valueEnd(head, start); err == nil && skipSpace(head, end) < len(head) {
		f.linePerRow = !strings.Contains(head[start:end], "\n")
		return 0, nil // More follows the first object, so that is a row.
	}
	list := 0
	at, err := eachMember(head, start, func(key string, value int) (int, error) {
		if strings.HasPrefix(head[value:], "[") && slices.Contains(listKeys, strings.ToLower(key)) {
			list = value + 1
			return 0, errFoundList
		}
		return valueEnd(head, value)
	})
	if err == nil || errors.Is(err, errFoundList) {
		return list, nil
	}
	return at, err
}

func (f *jsonFile) next() (part, error) {
	if f.listEnded {
		return nil, f.checkClosing()
	}
	rows, err := f.text.next(f.wholeRows)
	if errors.Is(err, io.EOF) && f.opening != "" {
		err = invalidAt(f.path, f.text.line, "%v", errJSONEnds)
	}
	if f.listEnded {
		rows.text = strings.TrimSuffix(rows.text, "]")
	}
	return func(visit func(*Row) error) error { return f.scan(rows, visit) }, err
}

// wholeRows includes the list's ], if it gets there.
func (f *jsonFile) wholeRows(text string) (whole int) {
	if f.linePerRow && !f.text.ended {
		if last := strings.LastIndex(text, "\n{"); last >= 0 {
			return last + 1
		}
	}
	for {
		if whole = skipToObject(text, whole); whole == len(text) {
			return whole
		}
		if text[whole] == ']' && f.opening != "" {
			f.listEnded = true
			return whole + 1
		}
		end, err := valueEnd(text, whole)
		if errors.Is(err, errJSONEnds) && !f.text.ended {
			return whole
		}
		if err != nil || text[whole] != '{' {
			return len(wholeRunes(text)) // scan says what is wrong
		}
		whole = end
	}
}

// checkClosing returns io.EOF if the document around the list is whole. A second document after
// it would otherwise be dropped in silence.
func (f *jsonFile) checkClosing() error {
	for size := blockBytes; size <= maxWrapperBytes; size *= 4 {
		closing, err := f.text.peek(size)
		if err != nil {
			return err
		}
		if f.text.ended && json.Valid([]byte(f.opening+"]"+closing)) {
			return io.EOF
		}
		if f.text.ended {
			break
		}
	}
	return invalidAt(f.path, f.text.line, "the JSON around the list of rows has a stray comma, is cut short, or is more than one document: correct it, or export the file again")
}
