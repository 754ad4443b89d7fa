package audit_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/rules/proof"
)

// An action of an unlisted topic would keep its notes through an erasure.
func TestEveryActionInTheCodeHasAKindOfSubject(t *testing.T) {
	action := regexp.MustCompile(`(?:\.Did\(|(?:disclose|through)\(ctx, [^"\n]*|change\{caller, [^"\n]*|[aA]ction :?= |Systems\[.*\] = )"([a-z_ ]+)[."]`)
	files, _ := filepath.Glob("../*/*.go")
	topics := map[string]string{string(proof.Report): "proof", string(proof.Voucher): "proof"}
	for _, file := range slices.DeleteFunc(files, func(f string) bool { return strings.HasSuffix(f, "_test.go") }) {
		code, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range action.FindAllSubmatch(code, -1) {
			topics[string(found[1])] = file
		}
	}
	listed := slices.Concat(audit.Topics[:]...)
	for topic, file := range topics {
		if !slices.Contains(listed, topic) {
			t.Errorf("%s records an action of the topic %q, which audit.Topics lacks", file, topic)
		}
	}
	for _, topic := range listed {
		if topics[topic] == "" {
			t.Errorf("no action of the topic %q was found", topic)
		}
	}
}
