package export

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/onefold/onefold/internal/problem"
)

var idAndName = Schema{{Name: "id", Required: true}, optional("name 이름")}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileWith(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// readRows returns "line:id=name" for each row.
func readRows(t testing.TB, content string, options Options) (rows []string, err error) {
	t.Helper()
	f, err := Open(fileWith(t, content), idAndName, options)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	err = f.Each(t.Context(), func(r *Row) error {
		rows = append(rows, fmt.Sprintf("%d:%s=%s", r.Line, r.Get(0), r.Get(1)))
		return nil
	})
	return rows, err
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return out.String()
}

func zstded(text string) string {
	return string(must(zstd.NewWriter(nil)).EncodeAll([]byte(text), nil))
}

func encoded(e encoding.Encoding, text string) string { return must(e.NewEncoder().String(text)) }

func workbook(sheets ...[][]any) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		must(book.NewSheet(name))
		for n, row := range rows {
			must(0, book.SetSheetRow(name, fmt.Sprint("A", n+1), &row))
		}
	}
	return must(book.WriteToBuffer()).String()
}

// withBrokenSheet puts a character that XML forbids in the first sheet's second row.
func withBrokenSheet(book string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range must(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		content := must(io.ReadAll(must(file.Open())))
		must(must(w.Create(file.Name)).Write(bytes.Replace(content, []byte(`<row r="2"`), []byte("\x01<row r=\"2\""), 1)))
	}
	must(0, w.Close())
	return out.String()
}

func TestEveryFormatGivesTheSameRows(t *testing.T) {
	const plain = "id,name\n1,김똠\n2,\"Lee, Ada\"\n"
	const first, second = `{"id":1,"name":"김똠"}`, `{"name":"Lee\u002c Ada","x":[{"}":"\""}],"id":"2"}`
	for name, c := range map[string]struct {
		content, encoding string
		lines             [2]int
	}{
		"plain":         {plain, "", [2]int{2, 3}},
		"BOM":           {"\uFEFF" + plain, "cp949", [2]int{2, 3}},
		"CRLF":          {strings.ReplaceAll(plain, "\n", "\r\n"), "", [2]int{2, 3}},
		"CR":            {strings.ReplaceAll(plain, "\n", "\r"), "", [2]int{2, 3}},
		"CP949":         {encoded(korean.EUCKR, "ID,이름\n1,김똠\n2,\"Lee, Ada\""), "CP949", [2]int{2, 3}},
		"Excel's text":  {encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "id\tname\r\n1\t김똠\r\n2\tLee, Ada\r\n"), "", [2]int{2, 3}},
		"titles":        {"sep=;\n[회원 목록]\nid;of this export\n\n Name ;ID;\n김똠;1;\n  \n;;\nLee, Ada;2;\n", "", [2]int{6, 9}},
		"spaces":        {"id| name\n1| 김똠\u00a0\n2| \"Lee, Ada\" \n", "", [2]int{2, 3}},
		"guards":        {"id,name\n'1,'김똠\n=\"2\",\"Lee, Ada\"", "", [2]int{2, 3}},
		"odd quotes":    {"id,name,note\n1,김똠,5\" disk\n2,\"Lee, Ada\",\"a\n\"\"b\"\"\"", "", [2]int{2, 3}},
		"Cognito":       {"id,name,cognito:mfa_enabled\n1,김똠,\n2,Lee\\, Ada,", "", [2]int{2, 3}},
		"gzip":          {gzipped(plain[:12]) + gzipped(plain[12:]), "", [2]int{2, 3}},
		"zstd":          {zstded(plain), "", [2]int{2, 3}},
		"NDJSON":        {first + "\n\n" + second, "", [2]int{1, 3}},
		"JSON":          {"[\n" + first + ",\n" + second + "\n]\n", "", [2]int{2, 3}},
		"JSON, wrapped": {`{"roles":[{"id":9}],"users":[` + first + "," + second + `],"more":{}}`, "", [2]int{1, 1}},
		"xlsx":          {workbook([][]any{{"Read me"}}, [][]any{{"Members"}, {}, {"id", "name"}, {1, "김똠"}, {}, {2, "Lee, Ada"}}), "", [2]int{4, 6}},
	} {
		rows, err := readRows(t, c.content, Options{Encoding: c.encoding})
		if want := fmt.Sprintf("[%d:1=김똠 %d:2=Lee, Ada]", c.lines[0], c.lines[1]); err != nil || fmt.Sprint(rows) != want {
			t.Errorf("%s: got %v, %v, want %s", name, rows, err, want)
		}
	}
}

func TestRowsAndLinesSurviveBeingCutIntoParts(t *testing.T) {
	const count = 30_000
	for name, c := range map[string]struct {
		opening, row, closing string
		linesPerRow           int
	}{
		"CSV":    {"id,name,x\n", "%d,\"가\n\"\"나\",5\"\n", "", 2},
		"NDJSON": {"\n", `{"id":%d,"name":"가\n\"나"}` + "\n", "", 1},
		"JSON":   {`{"pad":"` + strings.Repeat("x", 2*maxRowBytes) + "\",\"users\":[\n", "{\"id\":%d,\n" + `"name":"가\n\"나"},` + "\n", "]}", 2},
	} {
		content := []byte(c.opening)
		for i := range count {
			content = fmt.Appendf(content, c.row, i)
		}
		rows, err := readRows(t, string(content)+c.closing, Options{Borrow: true})
		if err != nil || len(rows) != count {
			t.Fatalf("%s: got %d rows, %v", name, len(rows), err)
		}
		for i, row := range rows {
			if want := fmt.Sprintf("%d:%d=가\n\"나", 2+i*c.linesPerRow, i); row != want {
				t.Fatalf("%s: got %q, want %q", name, row, want)
			}
		}
	}
}

func TestBadFilesAreRefusedWithTheirPlaceAndCause(t *testing.T) {
	many := "id,name\n" + strings.Repeat("1,secret\n", 50_000)
	for _, c := range []struct{ content, want string }{
		{"\n", "in: the file is empty"},
		{"secret,name\n1,a", "in:1: no column is known to hold id: name it with --map id=COLUMN"},
		{"id,Name,name\n", `in:1: two columns are named "Name"`},
		{many + "2\n", "in:50002: the row has 1 fields where 2 are expected"},
		{many + "2,secret,secret\n", "in:50002: the row has 3 fields"},
		{many + "2,\"secret\n3,b\n", "in:50002: a quote opens here and never closes"},
		{many + "2,\"secret\"x\n", "in:50002: text follows a closing quote"},
		{many + "2,\"" + strings.Repeat("secret\n", maxRowBytes), "in:50002: the row is longer than 1 MiB"},
		{strings.Repeat("secret", maxRowBytes), "in:1: the row is longer than 1 MiB"},
		{many + encoded(korean.EUCKR, "2,김\n"), "in:50002: the text does not decode: name this file's encoding with --encoding"},
		{encoded(korean.EUCKR, "아이디,이름\n"), "in:1: the text does not decode"},
		{encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "a\x01b"), "--encoding utf-16le"},
		{gzipped(many)[:200], "damaged or cut short"},
		{zstded(many)[:30], "damaged or cut short"},
		{zstded("id\n") + strings.Repeat(zstded(strings.Repeat(strings.Repeat(" ", 1<<16)+"\n", 16)), 100), "expands to over 200 times"},
		{"{\"id\":1}\n{\"id\":\"secret\n{\"id\":3}\n", "in:2: this is not valid JSON"},
		{"{\"id\":1}\n{\"id\":secret}", "in:2: this is not valid JSON"},
		{"{\"id\":1}\n{\"name\":\"secret\"}", "in:2: no column is known to hold id"},
		{"[{\"id\":1},\n7]", "in:2: expected a JSON object"},
		{"[{\"id\":1},\n", "the JSON ends in the middle"},
		{`{"users":[{"id":1}]`, "cut short"},
		{`[{"id":1}] [{"id":2}]`, "more than one document"},
		{`[{"id":1,"x":` + strings.Repeat("[", 1<<20), "nested more than 64 deep"},
		{"// users\n[{\"id\":1}]", "in:2: JSON starts here, after other text"},
		{withBrokenSheet(workbook([][]any{{"id"}, {1}})), "a worksheet is damaged"},
		{"PK\x03\x04secret", "no readable .xlsx workbook"},
		{workbook([][]any{{"id"}, {1}}, [][]any{{"id"}, {2}}), `sheets "Sheet1" and "Sheet2" both hold rows`},
	} {
		_, err := readRows(t, c.content, Options{})
		if problem.CodeOf(err) != problem.InvalidRequest || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40q: got %v, want %q", c.content, err, c.want)
		}
	}
}

func TestMap(t *testing.T) {
	for content, mapping := range map[string]map[string]string{
		"name,who\n1,Ada":                         {"id": "name", "name": "Who"},
		`{"id":1,"attributes":{"known":["Ada"]}}`: {"name": "attributes.known"},
	} {
		if rows, err := readRows(t, content, Options{Map: mapping}); err != nil || !strings.HasSuffix(rows[0], ":1=Ada") {
			t.Errorf("%s: got %v, %v", content, rows, err)
		}
	}
}

func TestWrittenFieldsStayTextAndReadBack(t *testing.T) {
	for _, name := range []string{"=1+1", "+82", "-x", "@a", "'a", "a;=b", "a,\"b\"\nc"} {
		line := string(Lines{}.Append("1", name))
		if strings.ContainsAny(strings.TrimPrefix(line[2:], `"`)[:1], "=+-@") {
			t.Errorf("a spreadsheet would evaluate %q", line)
		}
		if rows, err := readRows(t, "id,name\n"+line, Options{}); err != nil || rows[0] != "2:1="+name {
			t.Errorf("%q came back as %q, %v", name, rows, err)
		}
	}
}
