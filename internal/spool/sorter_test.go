package spool

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/vault"
)

func TestASorterIsAStableSortAtAnySizeOfRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	if err := vault.Create(path); err != nil {
		t.Fatal(err)
	}
	keys, err := vault.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []struct{ values, runBytes int }{{0, 1}, {50, 1}, {5000, 100}, {5000, 3 * chunkBytes}, {5000, defaultRunBytes}} {
		s := NewSorter(keys)
		t.Cleanup(s.Close)
		s.runBytes = size.runBytes
		var want, got []string
		keyOf := func(value string) string { return value[:strings.IndexByte(value, ' ')] }
		for n := range size.values {
			value := fmt.Sprintf("%.*s %d%s", random.IntN(3), fmt.Sprint(random.Int()), n, strings.Repeat("x", random.IntN(400)))
			if want = append(want, value); s.Add(keyOf(value), []byte(value)) != nil {
				t.Fatal("a value was not added")
			}
		}
		slices.SortStableFunc(want, func(a, b string) int { return cmp.Compare(keyOf(a), keyOf(b)) })
		err := s.Each(func(value string) error { got = append(got, value); return nil })
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v: got %d values, not all or not in order: %v", size, len(got), err)
		}
	}
}
