package export

import (
	"strings"
	"sync"
)

// scan visits each object of a block as a row whose columns are its keys.
func (f *jsonFile) scan(b block, visit func(*Row) error) error {
	defer b.release()
	if err := b.checkEncoding(); err != nil {
		return err
	}
	text, row := b.text, Row{Line: b.line}
	objects := objectReader{text: text, hasEscapes: strings.Contains(text, `\`)}
	var shape *layout
	for counted, at := 0, skipToObject(text, 0); at < len(text); at = skipToObject(text, at) {
		row.Line += strings.Count(text[counted:at], "\n")
		if counted = at; text[at] != '{' {
			return b.invalidAt(at, "%v", errNotObject)
		}
		end, alike := objects.readAlike(at)
		if !alike {
			var err error
			if end, err = objects.read(at); err != nil {
				if f.linePerRow { // A row that is cut short is only noticed on the next line.
					end = at
				}
				return b.invalidAt(end, "%v", err)
			}
			if shape, err = f.layoutOf(objects.keys, row.Line); err != nil {
				return err
			}
		}
		at = end
		row.fill(shape, objects.cells)
		if err := visit(&row); err != nil {
			return err
		}
	}
	return nil
}

// An objectReader reads one object after another.
type objectReader struct {
	text        string
	keys, cells []string
	gaps        []string // the text before, between and after the values
	hasEscapes  bool     // anywhere in text
}

func (o *objectReader) read(at int) (int, error) {
	o.keys, o.cells, o.gaps = o.keys[:0], o.cells[:0], o.gaps[:0]
	end, err := eachMember(o.text, at, func(key string, start int) (int, error) {
		cell, end, err := o.value(start)
		o.keys, o.cells, o.gaps = append(o.keys, key), append(o.cells, cell), append(o.gaps, o.text[at:start])
		at = end
		return end, err
	})
	if err == nil {
		o.gaps = append(o.gaps, o.text[at:end])
	}
	return end, err
}

// readAlike reads an object that differs from the last only in its values, as most do. Comparing
// the gaps is much quicker than parsing them.
func (o *objectReader) readAlike(at int) (end int, alike bool) {
	for i, gap := range o.gaps {
		if !strings.HasPrefix(o.text[at:], gap) {
			break
		}
		if at += len(gap); i == len(o.cells) {
			return at, true
		}
		var err error
		if o.cells[i], at, err = o.value(at); err != nil {
			break
		}
	}
	return 0, false
}

func (o *objectReader) value(at int) (cell string, end int, err error) {
	if rest := o.text[at:]; strings.HasPrefix(rest, `"`) {
		if n := strings.IndexByte(rest[1:], '"'); n >= 0 && (!o.hasEscapes || strings.IndexByte(rest[:n+1], '\\') < 0) {
			return rest[1 : n+1], at + n + 2, nil
		}
	}
	if end, err = valueEnd(o.text, at); err == nil {
		cell, err = cellOf(o.text[at:end])
	}
	return cell, end, err
}

// maxShapes bounds the memory that a file with ever new keys can take.
const maxShapes = 4096

// shapes remembers a layout for each sequence of keys. Exports leave out what is empty, so there are
// several.
type shapes struct {
	mutex sync.Mutex
	known map[string]*layout
}

func (f *jsonFile) layoutOf(quotedKeys []string, line int) (*layout, error) {
	var space [512]byte
	shape := space[:0]
	for _, key := range quotedKeys {
		shape = append(shape, key...)
	}
	f.shapes.mutex.Lock()
	defer f.shapes.mutex.Unlock()
	if l := f.shapes.known[string(shape)]; l != nil {
		return l, nil
	}

	columns := make([]string, len(quotedKeys))
	for i, key := range quotedKeys {
		column, err := cellOf(key)
		if columns[i] = strings.Clone(column); err != nil {
			return nil, invalidAt(f.path, line, "%v", err)
		}
	}
	l, err := f.bind(columns, line)
	if len(f.shapes.known) < maxShapes && len(columns) < maxShapes {
		f.shapes.known[string(shape)] = l
	}
	return l, err
}
