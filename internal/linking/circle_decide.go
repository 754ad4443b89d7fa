package linking

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/profile"
)

// A person is the legacy accounts that count as one, the survivor first, and their decision.
type person struct {
	members []*member
	match.Decision
	// renamed says that the first names and birth dates would give another verdict.
	renamed bool
}

// decide runs the rules on the circle, and returns the people who are near enough to its seeds.
func (c *circle) decide() ([]*person, error) {
	legacy := make([]*profile.Record, len(c.legacy))
	for i, m := range c.legacy {
		legacy[i] = &m.record
	}
	c.preferOwnMerges()
	cutLoops(legacy)
	cutLoops(c.current)
	known := c.occasion.catalog.known()
	known.Placeholders = known.Placeholders.With(c.crowds...)
	run := func(as func(*profile.Record) match.Account) (*match.Result, error) {
		return match.Decide(convert(legacy, as), convert(c.current, as), known, c.Now.UTC())
	}
	result, err := run(func(r *profile.Record) match.Account { return r.Account })
	former := result
	if err == nil && slices.ContainsFunc(slices.Concat(legacy, c.current), (*profile.Record).Renamed) {
		former, err = run((*profile.Record).Former)
	}
	if err != nil {
		return nil, err
	}

	var people []*person
	bySurvivor := map[match.ID]*person{}
	for i, m := range c.legacy {
		if m.hops > decidedHops {
			break
		}
		d := result.Decision(i)
		p := bySurvivor[d.Survivor]
		if p == nil {
			p = &person{Decision: d, renamed: former != result && former.Decision(i).Current != d.Current}
			bySurvivor[d.Survivor], people = p, append(people, p)
		}
		if m.record.ID == d.Survivor {
			p.members = slices.Insert(p.members, 0, m)
		} else {
			p.members = append(p.members, m)
		}
	}
	return people, nil
}

// preferOwnMerges forgets what an export said of a merge that onefold has since made the other way.
func (c *circle) preferOwnMerges() {
	for _, record := range c.current {
		into := c.Accounts.Peek(id.Account(record.MergedInto))
		if into != nil && record.MergedInto != record.ID && into.Representative == id.Account(record.ID) {
			record.MergedInto, record.Status = "", match.Active
		}
	}
}

// cutLoops sends to review the accounts whose merges lead in a circle. One export cannot say that,
// but several together can.
func cutLoops(records []*profile.Record) {
	const nobody match.ID = "\x00"
	into := map[match.ID]match.ID{}
	for _, r := range records {
		if r.MergedInto != "" && (r.MergedInto != r.ID || r.Status == match.Merged) {
			into[r.ID] = r.MergedInto
		}
	}
	for _, r := range records {
		at := into[r.ID]
		for steps := 0; at != "" && at > r.ID && steps < len(into); steps++ {
			at = into[at]
		}
		if at == r.ID { // the loop's least ID, so that every circle cuts it at the same place
			r.MergedInto = nobody
		}
	}
}

// survivorOf follows a current account's merges as far as the circle has them.
func (c *circle) survivorOf(account id.Account) (id.Account, *profile.Record) {
	record := c.records[account]
	for record != nil && record.MergedInto != record.ID && c.records[id.Account(record.MergedInto)] != nil {
		account = id.Account(record.MergedInto)
		record = c.records[account]
	}
	return account, record
}

func (p *person) survivor() link.Legacy { return p.members[0].Hash }

func (p *person) has(hash link.Legacy) bool {
	return slices.ContainsFunc(p.members, func(m *member) bool { return m.Hash == hash })
}

func (p *person) absorbed() []link.Legacy {
	return slices.Sorted(slices.Values(convert(p.members[1:], func(m *member) link.Legacy { return m.Hash })))
}

func convert[T, U any](items []T, one func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}
