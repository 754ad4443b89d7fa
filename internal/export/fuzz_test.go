package export

import (
	"encoding/csv"
	"encoding/json"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/publicdata"
)

func cellsOf(t *testing.T, path string) (rows []map[string]string, err error) {
	t.Helper()
	f, err := Open(path, nil, Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	err = f.Each(t.Context(), func(r *Row) error {
		row := map[string]string{}
		for i, cell := range r.cells[:min(len(r.cells), len(r.layout.columns))] {
			row[r.layout.columns[i]] = cell
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

func TestCSVSpectrum(t *testing.T) {
	paths := must(filepath.Glob(filepath.Join(publicdata.Path(t, "csv-spectrum"), "*.csv")))
	if len(paths) == 0 {
		t.Fatal("the folder has no CSV files")
	}
	for _, path := range paths {
		var want []map[string]string
		must(0, json.Unmarshal(must(os.ReadFile(strings.TrimSuffix(path, "csv")+"json")), &want))
		content := string(must(os.ReadFile(path)))
		if strings.Contains(path, "_crlf") && !strings.Contains(content, "\r") { // Git may have converted it.
			content = strings.ReplaceAll(content, "\n", "\r\n")
		}
		if got, err := cellsOf(t, fileWith(t, content)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v, want %q", filepath.Base(path), got, err, want)
		}
	}
}

// The parser reads whatever encoding/csv does, and the cutter cuts only where a row ends.
func FuzzCSV(f *testing.F) {
	f.Add("a,\"b\n\"\"c\"\n5\" x, \"d\" \r\n,\n"+strings.Repeat("abc,,de", 20), false)
	f.Add("a\\,\"b,c\n\"d", true)
	f.Fuzz(func(t *testing.T, text string, backslashes bool) {
		d := dialect{',', '\n', backslashes}
		var rows [][]string
		ends := []int{0}
		var err error
		var s splitter
		for s.reset(d, text); s.more() && err == nil; {
			var row []string
			at := s.at
			if row, _, err = s.next(nil); err == nil && text[at] != '\n' {
				rows = append(rows, row)
			}
			if slow, _, _ := d.row(text[at:], nil); !slices.Equal(row, slow) {
				t.Fatalf("the row at %d is %q or %q, by how it is read", at, row, slow)
			}
			ends = append(ends, min(s.at, len(text)))
		}
		for cut := 0; err == nil && cut <= len(text); cut++ {
			if whole := d.wholeRows(text[:cut]); !slices.Contains(ends, whole) {
				t.Fatalf("%q is cut at %d, inside a row", text[:cut], whole)
			}
		}
		reference := csv.NewReader(strings.NewReader(text))
		reference.FieldsPerRecord = -1
		want, referenceErr := reference.ReadAll()
		// It rewrites carriage returns.
		if referenceErr == nil && !backslashes && !strings.Contains(text, "\r") && (err != nil || !reflect.DeepEqual(rows, want)) {
			t.Errorf("got %q, %v, want %q", rows, err, want)
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a":"b\n\ud83d\ude00","c":[1,{"d":"]"}],"e":-1.5e3, "f\\" : null}`)
	f.Fuzz(func(t *testing.T, object string) {
		rows, err := cellsOf(t, fileWith(t, "["+object+","+object+"]"))
		var want map[string]json.RawMessage
		if json.Unmarshal([]byte(object), &want) != nil || want == nil || !utf8.ValidString(object) || strings.Count(object, "[")+strings.Count(object, "{") >= maxJSONDepth {
			return
		}
		if err != nil || len(rows) != 2 || !maps.Equal(rows[0], rows[1]) {
			t.Fatalf("got %q, %v", rows, err)
		}
		for key, value := range want {
			var text string
			if json.Unmarshal(value, &text) != nil {
				text = string(value)
			}
			// Libraries differ on half a surrogate pair.
			if rows[0][key] != text && !strings.Contains(key+text, "\uFFFD") {
				t.Errorf("%q is %q, want %q", key, rows[0][key], text)
			}
		}
	})
}

func FuzzAccounts(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.content)
	}
	f.Add(gzipped("id\n1"))
	f.Fuzz(func(t *testing.T, content string) {
		_, _, err := readAccounts(t, content, AccountOptions{Current: true, AssumeVerified: len(content)%2 == 0})
		if err != nil && problem.CodeOf(err) != problem.InvalidRequest {
			t.Errorf("%v is not reported as bad input", err)
		}
	})
}

func FuzzMoney(f *testing.F) {
	f.Add("1,234.50", int64(-1250))
	f.Fuzz(func(t *testing.T, text string, cents int64) {
		if amount, _ := parseMoney(text, "USD"); amount < 0 && !strings.HasPrefix(text, "-") {
			t.Errorf("%q overflowed to %d", text, amount)
		}
		if digits := strconv.FormatInt(cents, 10); len(digits) > 3 {
			if got, ok := parseMoney(digits[:len(digits)-2]+"."+digits[len(digits)-2:], "USD"); !ok || got != MinorUnits(cents) {
				t.Errorf("%d cents came back as %d", cents, got)
			}
		}
	})
}

func describeEach[T any](describe func(T) string) func(iter.Seq[T]) ([]string, error) {
	return func(items iter.Seq[T]) (lines []string, err error) {
		for item := range items {
			lines = append(lines, describe(item))
		}
		return lines, nil
	}
}
