package linking

import (
	"log/slog"
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

// An occasion is why accounts are decided: an import, a first login, an operator's act or a release.
type occasion struct {
	catalog *catalog
	// batch is the running import's, if any. adopts says which accounts, and links between them, it takes
	// over from earlier batches that are still staged.
	batch  *link.Batch
	adopts func(link.Legacy, id.Account) bool
	// staging says that the import is not to be released at once.
	staging bool
	// dryRun is an import that has stored nothing, and whose rows count as if it had.
	dryRun *importer
	// signedIn is the representative whose cases go to the head of the queue.
	signedIn id.Account
}

// A shift is a change of one legacy account's outcome.
type shift struct {
	legacy        link.Legacy
	before, after standing
}

// settle decides anew around the seeds, in every system, and stores what follows. Apart from a
// system's first import, which has nothing to weigh its matches against, every automatic link and
// case is made here.
func (tx *session) settle(o *occasion, from seeds) (shifts []shift) {
	for _, system := range o.catalog.systems() {
		c := tx.circle(o, system, from)
		if len(c.legacy) == 0 {
			continue
		}
		people, err := c.decide()
		if err != nil {
			// Only a thousand accounts merged into one get here. No link is the safe outcome.
			slog.Warn("some legacy accounts were left undecided", "system", system, "cause", err)
			continue
		}
		people = c.findLapsed(people)
		// Links end before others are made, since one that stands keeps a newcomer out.
		for _, linked := range []bool{true, false} {
			people = slices.DeleteFunc(people, func(p *person) bool {
				if linked && !slices.ContainsFunc(p.members, func(m *member) bool { return c.StateOf(c.Links.Get(m.Hash)) == link.Live }) {
					return false
				}
				shifts = append(shifts, c.apply(p)...)
				return true
			})
		}
	}
	return shifts
}

func (c *circle) apply(p *person) (shifts []shift) {
	before := convert(p.members, func(m *member) standing { return c.standingOf(m.LegacyAccount) })
	ruling := link.Rule(c.situationOf(p))
	for _, m := range p.members {
		reason := ruling.Reason
		switch l := c.Links.Get(m.Hash); {
		case c.stays(l) && reason.Outcome() != match.Excluded:
			if c.regroup(l, p); !l.Suspended {
				reason = l.Rule
				c.follow(p, l)
			}
		case ruling.LinkTo != "":
			c.link(p, m, ruling)
		case l != nil:
			c.removeLink(l)
		}
		if c.ownImport() && c.adopts(m.Hash, "") && c.Batches.Get(m.Batch).State == link.BatchStaged {
			m.Batch = c.batch.ID // so that its first login does not wait for the earlier batch
			c.LegacyAccounts.Put(m.LegacyAccount)
		}
		if m.Reason != reason || m.Person != p.survivor() {
			m.Reason, m.Person = reason, p.survivor()
			c.LegacyAccounts.Put(m.LegacyAccount)
		}
	}
	c.review(p, ruling)
	for i, m := range p.members {
		if after := c.standingOf(m.LegacyAccount); after != before[i] {
			shifts = append(shifts, shift{m.Hash, before[i], after})
		}
	}
	return shifts
}

// stays reports whether a link is beyond the rules' reach. A live one is, unless its account was
// withdrawn, or it came through a legacy merge that an export has since taken back.
func (c *circle) stays(l *link.Link) bool {
	if state := c.StateOf(l); state != link.Live && state != link.Suspended {
		return false
	}
	_, survivor := c.survivorOf(l.Origin)
	return !c.lapsed[l.Legacy] && (survivor == nil || survivor.Status != match.Withdrawn)
}

func (c *circle) situationOf(p *person) link.Situation {
	s := link.Situation{Match: p.Reason, Renamed: p.renamed, Objection: c.objection(p)}
	for _, candidate := range p.Candidates {
		s.Candidates = append(s.Candidates, id.Account(candidate))
	}
	for _, m := range p.members {
		for _, refused := range m.Refused {
			survivor, _ := c.survivorOf(refused)
			s.Refused, s.RivalErased = append(s.Refused, survivor), s.RivalErased || c.isErased(refused)
		}
		if review := c.Reviews.Get(m.Hash); review != nil && review.Open {
			for _, claimant := range review.Claimants {
				s.Claimants, s.Claim = append(s.Claimants, c.Representative(claimant).ID), review.Reason
			}
		}
		switch l := c.Links.Get(m.Hash); {
		case !c.stays(l):
			s.Reissued = s.Reissued || m.record.Reissued
		case l.Suspended:
			s.Suspended = append(s.Suspended, c.Representative(l.Origin).ID)
			if review := c.Reviews.Get(m.Hash); review != nil && review.Open {
				s.Suspended = append(s.Suspended, review.Candidates...)
			}
		default:
			s.Linked, s.Vouched = append(s.Linked, c.heirOf(p, l)), s.Vouched || l.Batch == 0
		}
	}
	if p.Current != "" {
		for l := range c.Links.Scan(linksOf(c.Representative(id.Account(p.Current)).Members()...)) {
			s.Taken = s.Taken || l.System == c.system && !p.has(l.Legacy) && !c.lapsed[l.Legacy] && c.StateOf(l) == link.Live
		}
	}
	return s
}

// review opens, updates or drops the person's case. One that was decided stays on record.
func (c *circle) review(p *person, ruling link.Ruling) {
	for i, m := range p.members {
		if r := c.Reviews.Get(m.Hash); r != nil && r.Open && (i > 0 || len(ruling.Candidates) == 0) {
			c.Reviews.Delete(r)
		}
	}
	if len(ruling.Candidates) == 0 {
		return
	}
	r, batch := c.Reviews.Get(p.survivor()), c.gate(p, "")
	if r == nil {
		r = &link.Review{Person: p.survivor(), System: c.system}
	}
	if batch.State == link.BatchReverted && !r.Open {
		return
	}
	changed := r.Raise(ruling, p.absorbed(), batch.ID, c.Now)
	if slices.Contains(r.Candidates, c.signedIn) {
		r.Hurry(c.Now)
		changed = true
	}
	if changed {
		c.Reviews.Put(r)
	}
}
