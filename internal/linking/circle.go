package linking

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/profile"
	"github.com/onefold/onefold/internal/store"
)

const (
	// A change to an account can change the outcome of its candidates and its rivals, which are up to
	// two hops away. Deciding those takes their own candidates and rivals.
	decidedHops = 2
	loadedHops  = 2 * decidedHops
	// maxHolders is the most accounts that are loaded for one identifier. More are surely a crowd.
	maxHolders = 10 * match.CrowdSize
)

// seeds is what has changed.
type seeds struct {
	legacy   []link.Legacy
	accounts []id.Account
	// former is identifiers that accounts have given up.
	former []match.Identifier
}

func (s *seeds) add(side link.System, holders ...string) {
	for _, holder := range holders {
		if side == link.CurrentSide {
			s.accounts = append(s.accounts, id.Account(holder))
		} else {
			s.legacy = append(s.legacy, link.Legacy(holder))
		}
	}
}

// givenUp returns the identifiers that an account has lost in a change. Before may be nil.
func givenUp(before, after *profile.Record) []match.Identifier {
	if before == nil {
		return nil
	}
	kept := slices.Collect(after.Identifiers())
	return slices.DeleteFunc(slices.Collect(before.Identifiers()), func(i match.Identifier) bool { return slices.Contains(kept, i) })
}

func (s *seeds) size() int { return len(s.legacy) + len(s.accounts) + len(s.former) }

// A circle is the accounts of one system, and the current ones, around some seeds: all that
// match.Decide needs to decide near them as a match of everything would. In a write they are locked.
type circle struct {
	*session
	*occasion
	system link.System

	legacy  []*member
	current []*profile.Record
	// The maps have nil for what was sought and not found.
	members map[link.Legacy]*member
	records map[id.Account]*profile.Record
	asked   map[store.Tag]bool
	crowds  []match.Placeholder
	// lapsed has the links that rested on a legacy merge which an export has taken back.
	lapsed map[link.Legacy]bool
}

// A member is a legacy account in a circle.
type member struct {
	*store.LegacyAccount
	record profile.Record
	hops   int
}

func newCircle(tx *session, o *occasion, system link.System) *circle {
	return &circle{
		session: tx, occasion: o, system: system,
		members: map[link.Legacy]*member{}, records: map[id.Account]*profile.Record{}, asked: map[store.Tag]bool{},
	}
}

func (tx *session) circle(o *occasion, system link.System, from seeds) *circle {
	c := newCircle(tx, o, system)
	for hops := 0; from.size() > 0; hops++ {
		legacy, current := len(c.legacy), len(c.current)
		if c.admitAll(from, hops); hops == loadedHops {
			break
		}
		from = c.neighbours(c.legacy[legacy:], c.current[current:], from.former, hops)
	}
	return c
}

// A search is the identifiers to look up in one round trip, each on one side.
type search struct {
	tags        []store.Tag
	sides       []link.System
	identifiers []match.Identifier
	logins      []logins.Fingerprint
}

func (c *circle) seek(s *search, side link.System, identifier match.Identifier) {
	tag := c.hash.Tag(side, identifier)
	if c.asked[tag] {
		return
	}
	c.asked[tag] = true
	s.tags, s.sides, s.identifiers = append(s.tags, tag), append(s.sides, side), append(s.identifiers, identifier)
	if side == link.CurrentSide && identifier.Kind == match.Login {
		s.logins = append(s.logins, c.fingerprintOf(identifier.Text))
	}
}

// find adds the holders to found, unless they are more than limit.
func (c *circle) find(s *search, limit int, found *seeds) {
	for i, holders := range c.Identifiers.Holders(s.tags, limit+1) {
		if c.dryRun != nil {
			holders = c.dryRun.appendHolders(holders, s.sides[i], s.tags[i], limit+1)
		}
		if len(holders) <= limit {
			found.add(s.sides[i], holders...)
		} else if s.identifiers[i].Kind != link.MergedInto {
			c.crowds = append(c.crowds, match.Placeholder{Identifier: s.identifiers[i], Accounts: len(holders)})
		}
	}
	found.accounts = append(found.accounts, c.LoginHolders(s.logins)...)
}

// neighbours returns who shares an identifier, a link or a case with the given accounts. Their own
// side is searched too, to count crowds.
func (c *circle) neighbours(legacy []*member, current []*profile.Record, former []match.Identifier, hops int) (found seeds) {
	var s search
	for _, identifier := range former {
		c.seek(&s, c.system, identifier)
		c.seek(&s, link.CurrentSide, identifier)
	}
	for _, m := range legacy {
		for identifier := range m.record.Identifiers() {
			c.seek(&s, c.system, identifier)
			c.seek(&s, link.CurrentSide, identifier)
		}
		if l := c.Links.Get(m.Hash); l != nil {
			found.accounts = append(found.accounts, l.Origin)
		}
		if review := c.Reviews.Get(m.Hash); review != nil && review.Open {
			found.accounts = append(found.accounts, review.Candidates...)
		}
	}
	for _, record := range current {
		for identifier := range record.Identifiers() {
			// A seed's side waits until the legacy account is locked, so that of two first logins that
			// race for it, the second sees the first.
			if c.seek(&s, c.system, identifier); hops > 0 {
				c.seek(&s, link.CurrentSide, identifier)
			}
		}
		for l := range c.Links.Scan(linksOf(id.Account(record.ID))) {
			if l.System == c.system {
				found.legacy = append(found.legacy, l.Legacy)
			}
		}
	}
	c.find(&s, maxHolders, &found)
	return found
}

func linksOf(origins ...id.Account) store.Range[link.Legacy, link.Link] {
	return store.AllLinks.Of(origins, store.Filter{})
}
