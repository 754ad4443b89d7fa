package store

import (
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

var (
	sampleAccounts = []string{"a", "B", "é"}
	sampleWallets  = []string{"points", "points", "miles"}
	sqlWord        = regexp.MustCompile(`\w+`)
	sqlLiteral     = regexp.MustCompile(`'(\w*)'`)
)

// A sampler makes random rows of any table, with values that its indexes tell apart.
type sampler[K comparable, R any] struct {
	*table[K, R]
	random *rand.Rand
	// few has the values of the text columns that indexes select by. Other text never repeats.
	few     map[string][]string
	ordered []string
	serial  int64
}

func newSampler[K comparable, R any](t *table[K, R], random *rand.Rand) sampler[K, R] {
	s := sampler[K, R]{table: t, random: random, few: map[string][]string{}}
	for _, x := range t.indexes {
		s.ordered = append(s.ordered, x.order...)
		for _, word := range sqlWord.FindAllString(x.where, -1) {
			s.few[word] = append(s.few[word], "other")
			for _, literal := range sqlLiteral.FindAllStringSubmatch(x.where, -1) {
				s.few[word] = append(s.few[word], literal[1])
			}
		}
	}
	for _, x := range t.indexes {
		s.few[x.origin], s.few["owner"], s.few["wallet"] = sampleAccounts, sampleAccounts, sampleWallets
	}
	return s
}

// rows returns up to n rows with distinct keys.
func (s *sampler[K, R]) rows(n int) (rows []R) {
	taken := map[K]bool{}
	for range n {
		var row R
		for _, c := range s.columns {
			s.fill(&row, c)
		}
		if key := *s.key(&row); !taken[key] {
			taken[key], rows = true, append(rows, row)
		}
	}
	return rows
}

// change gives new values to the columns that may change.
func (s *sampler[K, R]) change(row *R) {
	for _, c := range s.columns[s.keys:] {
		if !c.isFixed && !slices.Contains(s.ordered, c.name) {
			s.fill(row, c)
		}
	}
}

func (s *sampler[K, R]) fill(row *R, c column[R]) {
	if c.kind == textKind && c.compare == nil {
		return // a document
	}
	s.serial++
	value := cell{text: awkward(s.serial), flag: s.random.IntN(4) == 0, blob: []byte{0, byte(s.serial), byte(s.serial >> 8), 0xff}}
	if few := s.few[c.name]; few != nil {
		value.text = pick(s.random, few)
	}
	switch isKey := slices.Contains(s.columns[:s.keys].names(), c.name); {
	case c.name == "shift":
		value.number = pick(s.random, []int64{-2, -1, 0, 0, 1})
	case isKey || slices.Contains(s.ordered, c.name) || c.name == "tick" || c.name == "drawn":
		value.number = 1 + s.random.Int64N(150)
	case s.few[c.name] != nil:
		value.number = s.random.Int64N(3)
	default:
		value.number = s.random.Int64()
	}
	c.set(row, &value)
}

func (s *sampler[K, R]) filter() Filter {
	return Filter{
		Owners: Owners{id.Account(pick(s.random, sampleAccounts)), id.Account(pick(s.random, sampleAccounts))},
		Wallet: points.Wallet(pick(s.random, sampleWallets)),
		Tick:   pick(s.random, []tick.Time{0, tick.Time(s.random.Int64N(150)), tick.Time(s.random.Int64N(150)), tick.Never}),
	}
}
