package match

import (
	"cmp"
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/rules/dates"
)

// CrowdSize is how many people on one side must share an identifier for it to be a placeholder. A
// large family stays below it.
const CrowdSize = 10

// A birth date is a placeholder when its count passes this many times that of a typical day of its
// year, by CrowdSize. Chance does not get there at any size of export.
const commonBirthFactor = 5

// A Placeholder is a value that stands for "none", with how many accounts were seen to have it.
type Placeholder struct {
	Identifier
	Accounts int
}

// Placeholders is a set of placeholders. The zero value is empty.
type Placeholders struct {
	texts   [kindCount]map[string]int
	numbers [kindCount]map[uint64]int
}

// With returns the set with more placeholders in it, and leaves p as it is.
func (p Placeholders) With(more ...Placeholder) Placeholders {
	if len(more) == 0 {
		return p
	}
	for kind := range kindCount {
		p.texts[kind], p.numbers[kind] = writable(p.texts[kind]), writable(p.numbers[kind])
	}
	for _, m := range more {
		if m.Text != "" {
			p.texts[m.Kind][m.Text] = max(p.texts[m.Kind][m.Text], m.Accounts, 1)
		} else {
			p.numbers[m.Kind][m.Number] = max(p.numbers[m.Kind][m.Number], m.Accounts, 1)
		}
	}
	return p
}

func writable[K comparable](counts map[K]int) map[K]int {
	copied := make(map[K]int, len(counts))
	maps.Copy(copied, counts)
	return copied
}

// Has reports whether id is a placeholder. There is no need to look up accounts by one.
func (p *Placeholders) Has(id Identifier) bool {
	return p.texts[id.Kind][id.Text] > 0 || p.numbers[id.Kind][id.Number] > 0
}

// List returns the placeholders, the commonest first.
func (p *Placeholders) List() []Placeholder {
	var list []Placeholder
	for kind := range kindCount {
		for text, n := range p.texts[kind] {
			list = append(list, Placeholder{Identifier{Kind: kind, Text: text}, n})
		}
		for number, n := range p.numbers[kind] {
			list = append(list, Placeholder{Identifier{Kind: kind, Number: number}, n})
		}
	}
	slices.SortFunc(list, func(a, b Placeholder) int {
		return cmp.Or(b.Accounts-a.Accounts, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Number, b.Number))
	})
	return list
}

func (p *Placeholders) usableText(kind Kind, text string) bool {
	return text != "" && p.texts[kind][text] == 0
}

func (p *Placeholders) usableNumber(kind Kind, number uint64) bool {
	return number != 0 && p.numbers[kind][number] == 0
}

// A birthCalendar counts one side's accounts by year, then by month and day.
type birthCalendar [dates.MaxYear - dates.MinYear + 1]*[12 * 31]int32

func (c *birthCalendar) add(birth dates.Date) {
	year, month, day := birth.Parts()
	if year < dates.MinYear || year > dates.MaxYear {
		return
	}
	days := &c[year-dates.MinYear]
	if *days == nil {
		*days = new([12 * 31]int32)
	}
	(*days)[(month-1)*31+day-1]++
}

// placeholders compares each day with its own year, since customers are not of all ages alike.
func (c *birthCalendar) placeholders() (found []Placeholder) {
	for year, days := range c {
		if days == nil {
			continue
		}
		sorted := *days
		slices.Sort(sorted[:])
		typical := sorted[len(sorted)/2]
		for day, n := range days {
			if n >= commonBirthFactor*typical+CrowdSize {
				birth := dates.New(dates.MinYear+year, day/31+1, day%31+1)
				found = append(found, Placeholder{Identifier{Kind: BirthDate, Number: uint64(birth)}, int(n)})
			}
		}
	}
	return found
}
