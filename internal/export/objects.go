package export

import (
	"slices"
	"strings"
)

// scan visits each object of a block as a row whose columns are its keys.
func (f *jsonFile) scan(b block, visit func(*Row) error) error {
	if err := b.checkEncoding(); err != nil {
		return err
	}
	text, row := b.text, Row{Line: b.line}
	shapes := shapes{binder: f.binder}
	var keys []string
	member := func(key string, value int) (int, error) {
		end, err := valueEnd(text, value)
		if err != nil {
			return 0, err
		}
		cell, err := cellOf(text[value:end])
		keys, row.cells = append(keys, key), append(row.cells, cell)
		return end, err
	}
	for counted, at := 0, skipToObject(text, 0); at < len(text); at = skipToObject(text, at) {
		row.Line += strings.Count(text[counted:at], "\n")
		if counted = at; text[at] != '{' {
			return b.invalidAt(at, "%v", errNotObject)
		}
		var err error
		keys, row.cells = keys[:0], row.cells[:0]
		if at, err = eachMember(text, at, member); err != nil {
			if f.linePerRow { // A row that is cut short is only noticed on the next line.
				at = counted
			}
			return b.invalidAt(at, "%v", err)
		}
		if row.layout, err = shapes.layoutOf(keys, row.Line); err != nil {
			return err
		}
		if err := visit(&row); err != nil {
			return err
		}
	}
	return nil
}

// shapes remembers a layout for each sequence of keys. Exports leave out what is empty, so there are
// several, though a row usually has the shape of the one before.
type shapes struct {
	*binder
	lastKeys []string
	last     *layout
	known    map[string]*layout
	joined   []byte
}

func (s *shapes) layoutOf(quotedKeys []string, line int) (*layout, error) {
	if s.last != nil && slices.Equal(quotedKeys, s.lastKeys) {
		return s.last, nil
	}
	s.lastKeys, s.joined = append(s.lastKeys[:0], quotedKeys...), s.joined[:0]
	for _, key := range quotedKeys {
		s.joined = append(s.joined, key...)
	}
	if s.last = s.known[string(s.joined)]; s.last != nil {
		return s.last, nil
	}

	var err error
	columns := make([]string, len(quotedKeys))
	for i, key := range quotedKeys {
		if columns[i], err = cellOf(key); err != nil {
			return nil, invalidAt(s.path, line, "%v", err)
		}
	}
	if s.known == nil {
		s.known = map[string]*layout{}
	}
	s.last, err = s.bind(columns, line)
	s.known[string(s.joined)] = s.last
	return s.last, err
}
