package names_test

import (
	"os"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/publicdata"
	"github.com/onefold/onefold/internal/rules/names"
)

// TestRealNames prints figures for docs/matching.md.
func TestRealNames(t *testing.T) {
	text, err := os.ReadFile(publicdata.Path(t, "names/korean-name-pairs.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	pairs := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	var lastSyllables []string
	for _, pair := range pairs {
		hangul, _, _ := strings.Cut(pair, "\t")
		lastSyllables = append(lastSyllables, hangul[len(hangul)-len("가"):])
	}
	agreeing, swaps, swapsAgreeing := 0, 0, 0
	for _, pair := range pairs {
		hangul, latin, _ := strings.Cut(pair, "\t")
		if names.Compare(hangul, latin) == names.Agree {
			agreeing++
		}
		for _, last := range lastSyllables {
			sibling := hangul[:len(hangul)-len(last)] + last
			if sibling == hangul {
				continue
			}
			if swaps++; names.Compare(sibling, latin) == names.Agree {
				swapsAgreeing++
			}
		}
	}
	t.Logf("%d of %d pairs agree; with another person's last syllable, %d of %d", agreeing, len(pairs), swapsAgreeing, swaps)
	if agreeing*100 < len(pairs)*95 || swapsAgreeing*100 > swaps {
		t.Error("want at least 95% to agree, and at most 1% with another last syllable")
	}
}
