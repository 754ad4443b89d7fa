package linking

import (
	"crypto/rand"

	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
)

// ownImport reports whether the circle's system is the one being imported.
func (c *circle) ownImport() bool { return c.batch != nil && c.batch.System == c.system }

// gate returns the batch whose release a new link waits for. An import's links in its own system
// wait for it. Any other waits for the batch that brought its legacy accounts, and for its rule to be cleared.
func (c *circle) gate(p *person, rule link.Reason) *link.Batch {
	if c.ownImport() {
		return c.batch
	}
	var newest link.BatchID
	for _, m := range p.members {
		if batch := c.Batches.Get(m.Batch); batch.State != link.BatchReleased {
			return batch
		}
		newest = max(newest, m.Batch)
	}
	if holder, held := c.occasion.catalog.Systems[c.system].Held[rule]; held {
		return c.Batches.Get(holder)
	}
	return c.Batches.Get(newest)
}

// link gives a member, which has no live link, the one that the ruling names.
func (c *circle) link(p *person, m *member, ruling link.Ruling) {
	old, gate := c.Links.Get(m.Hash), c.gate(p, ruling.Reason)
	state := c.StateOf(old)
	made := c.newLink(m.Hash, p.survivor(), c.system, ruling.LinkTo, gate.ID, ruling.Reason)
	switch {
	case old == nil || c.Representative(old.Origin).ID != ruling.LinkTo:
		if old != nil {
			c.removeLink(old)
		}
		if gate.State != link.BatchReverted {
			c.addLink(made)
		}
	case state == link.Reverted && !c.ownImport():
		c.regroup(old, p) // Only another import brings it back.
	case state == link.Staged && old.Rule == made.Rule && (c.batch == nil || old.Batch != c.batch.ID):
		if c.regroup(old, p); c.ownImport() && c.adopts(old.Legacy, old.Origin) {
			old.Batch = gate.ID
			c.Links.Put(old)
		}
	default:
		// The same pair on new grounds. It keeps its key, and is not live any sooner.
		if made.Secret = old.Secret; state == link.Staged && !c.ownImport() && c.Batches.Get(old.Batch).State != link.BatchReleased {
			made.Batch = old.Batch
		}
		c.removeLink(old)
		c.addLink(made)
	}
}

func (c *circle) regroup(l *link.Link, p *person) {
	if l.Person != p.survivor() {
		c.Representative(l.Origin)
		l.Person = p.survivor()
		c.Links.Put(l)
	}
}

func (tx *session) newLink(legacy, person link.Legacy, system link.System, to id.Account, batch link.BatchID, rule link.Reason) *link.Link {
	representative := tx.Representative(to)
	return &link.Link{
		Legacy: legacy, Person: person, System: system, Secret: rand.Text(), Batch: batch, Rule: rule,
		Origin: representative.ID, Owner: representative.ID, Tick: representative.Clock, MadeAt: tx.Now,
	}
}

func (tx *session) addLink(l *link.Link) {
	tx.Links.Put(l)
	tx.announce(feed.Linked, l)
}

func (tx *session) removeLink(l *link.Link) {
	tx.announce(feed.Unlinked, l)
	tx.Links.Delete(l)
}

// announce also takes the lock that a change of the link needs.
func (tx *session) announce(change feed.Type, l *link.Link) {
	if representative := tx.Representative(l.Origin); tx.StateOf(l) == link.Live {
		tx.Announce(feed.OfLink(change, string(l.System), string(l.Ref()), representative.ID))
	}
}
