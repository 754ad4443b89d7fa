package linking

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/names"
	"github.com/onefold/onefold/internal/rules/profile"
)

// findLapsed finds the links that came through a legacy merge which no longer holds. It returns the
// people without those who have parted from someone beyond the circle's reach: the row that parted
// them is a seed of its own, around which both are decided.
func (c *circle) findLapsed(people []*person) []*person {
	c.lapsed = map[link.Legacy]bool{}
	personOf := map[link.Legacy]*person{}
	for _, p := range people {
		for _, m := range p.members {
			personOf[m.Hash] = p
		}
	}
	var lapsed []link.Legacy
	people = slices.DeleteFunc(people, func(p *person) bool {
		for _, l := range c.staying(p) {
			parts := convert(c.madeWith(l), func(other *link.Link) *person { return personOf[other.Legacy] })
			if slices.Contains(parts, nil) {
				return true
			}
			if slices.ContainsFunc(parts, func(other *person) bool { return other != p }) && c.keeperOf(l, parts) != p {
				lapsed = append(lapsed, l.Legacy)
			}
		}
		return false
	})
	for _, hash := range lapsed {
		c.lapsed[hash] = true
	}
	for _, p := range people {
		links := c.staying(p)
		for _, l := range links {
			lends := func(own *link.Link) bool { return own.Rule != link.ByLegacyMerge && c.endOf(own) == c.endOf(l) }
			if l.Rule == link.ByLegacyMerge && !slices.ContainsFunc(links, lends) {
				c.lapsed[l.Legacy] = true
			}
		}
	}
	return people
}

func (c *circle) staying(p *person) []*link.Link {
	links := convert(p.members, func(m *member) *link.Link { return c.Links.Get(m.Hash) })
	return slices.DeleteFunc(links, func(l *link.Link) bool { return !c.stays(l) })
}

// endOf returns the account that survives a link's, through onefold's merges and the exports'.
func (c *circle) endOf(l *link.Link) id.Account {
	survivor, _ := c.survivorOf(c.Representative(l.Origin).ID)
	return survivor
}

// madeWith returns the links that one decision gave to merged legacy accounts together, l among them.
func (c *circle) madeWith(l *link.Link) (together []*link.Link) {
	if l.Rule == link.ByLegacyMerge {
		return nil
	}
	for other := range c.Links.Scan(linksOf(l.Origin)) {
		if other.Person == l.Person && other.Rule == l.Rule && other.Batch == l.Batch && (l.Batch != 0 || other.MadeAt == l.MadeAt) {
			together = append(together, other)
		}
	}
	return together
}

// keeperOf returns which of the parted people keeps a link that they were given together: one who
// matches its account alone, the former survivor first. An operator's is otherwise the survivor's.
func (c *circle) keeperOf(l *link.Link, parts []*person) (keeper *person) {
	var survivor *person
	for _, p := range parts {
		if p.has(l.Person) {
			survivor = p
		}
		if slices.Contains(p.Candidates, match.ID(c.endOf(l))) && (keeper == nil || p == survivor) {
			keeper = p
		}
	}
	if keeper == nil && l.Batch == 0 {
		return survivor
	}
	return keeper
}

// objection returns why an account that was merged with a linked one may not share its link. The
// match's own reason will not do: a rival hides it, and a link made by hand has none.
func (c *circle) objection(p *person) link.Reason {
	if p.Reason.Outcome() == match.Linked {
		return ""
	}
	for _, l := range c.staying(p) {
		for _, m := range p.members {
			if c.stays(c.Links.Get(m.Hash)) {
				continue
			}
			for _, linked := range []*profile.Record{&c.members[l.Legacy].record, c.records[l.Origin]} {
				if reason := contradiction(&m.record, linked); reason != "" {
					return reason
				}
			}
		}
	}
	return ""
}

// contradiction is empty unless both accounts are known, and differ in what says who they are.
func contradiction(a, b *profile.Record) link.Reason {
	if b == nil {
		return ""
	}
	name := names.Compare(a.Name, b.Name)
	nameDiffers, birthDiffers := name != names.Agree && name != names.Unknown, a.Birth != 0 && b.Birth != 0 && a.Birth != b.Birth
	switch {
	case a.PersonKey != "" && b.PersonKey != "" && a.PersonKey != b.PersonKey:
		return link.ReasonOf(match.PersonKeyDiffers)
	case nameDiffers && birthDiffers:
		return link.ReasonOf(match.NameAndBirthDiffer)
	case nameDiffers:
		return link.ReasonOf(match.NameDiffers)
	case birthDiffers:
		return link.ReasonOf(match.BirthDiffers)
	}
	return ""
}

// heirOf returns the account that a live link belongs with: the one that an export says its own was
// merged into, unless that was ruled out or looks like someone else's.
func (c *circle) heirOf(p *person, l *link.Link) id.Account {
	own, heir := c.Representative(l.Origin).ID, c.endOf(l)
	if heir == own || c.userOf(l) == nil || slices.ContainsFunc(p.members, func(m *member) bool {
		return slices.Contains(m.Refused, heir) || p.Reason.Outcome() != match.Linked && contradiction(&m.record, c.records[heir]) != ""
	}) {
		return own
	}
	return heir
}

// follow moves a live link to its heir, with its key.
func (c *circle) follow(p *person, l *link.Link) {
	switch heir := c.heirOf(p, l); {
	case heir == c.Representative(l.Origin).ID:
	case c.staging:
		c.Tick(l.Origin) // so that the release looks at it again
	default:
		moved := c.newLink(l.Legacy, l.Person, l.System, heir, l.Batch, l.Rule)
		moved.Secret, moved.MadeAt = l.Secret, l.MadeAt
		c.removeLink(l)
		c.addLink(moved)
	}
}
