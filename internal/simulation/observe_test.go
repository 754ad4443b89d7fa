package simulation

import (
	"cmp"
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// observe tells the model what the engine has got round to, and when. It takes no result from it.
func (s *history) observe() {
	records := map[*happening]*event.Record{}
	_, err := ledger.Read(s.ctx, s.db.ledger, func(tx *ledger.Tx) (bool, error) {
		for _, x := range s.merges {
			if x.row.State == "" || x.running() || x.undoing && !x.split || x.row.State == merge.NeedsReconciliation {
				x.row = *tx.Merges.Get(id.Merge(x.name))
			}
		}
		for _, h := range s.waiting {
			records[h] = tx.Events.Get(id.Event(h.id))
		}
		return true, nil
	})
	s.must(err)
	for _, x := range slices.Backward(s.merges) {
		s.follow(x)
	}

	var decided []*happening
	s.waiting = slices.DeleteFunc(s.waiting, func(h *happening) bool {
		s.expect(records[h] != nil, "%s was acknowledged, and is lost", h.id)
		if records[h].Status != event.Held {
			decided = append(decided, h)
		}
		return records[h].Status != event.Held
	})
	// Ticks order one account's events. Between accounts there is only the order of arrival.
	for i := range decided {
		for j := i + 1; j < len(decided); j++ {
			if a, b := decided[i], decided[j]; s.model.rep(a.account) == s.model.rep(b.account) && records[b].Tick < records[a].Tick {
				decided[i], decided[j] = b, a
			}
		}
	}
	for _, h := range decided {
		s.decide(h, records[h])
	}

	for _, x := range s.merges {
		s.expect(x.running() || (x.row.State == merge.NeedsReconciliation) == s.isOpen(x), "%s is %s, with %+v", x.name, x.row.State, x.row.Adjustments)
	}
}

func (s *history) follow(x *tracked) {
	m := s.model
	switch {
	case x.step == 0:
		m.at(int64(x.row.Reservation.At))
		m.join(x.union)
		s.db.tally["merges"]++
		if len(x.members) > 2 {
			s.db.tally["merges in chains"]++
		}
	case !x.split && x.undoing && x.row.Undo.SplitAt != 0:
		s.log("%s has split", x.name)
		m.at(int64(x.row.Undo.SplitAt))
		m.split(x.union)
		s.checkUndoPreview(x)
		for _, next := range s.merges {
			if next.undoing && !next.split {
				m.account(next.target).moving = true
			}
		}
		s.db.tally[cmp.Or(when(x.cancelled, "cancels"), when(x.victim != "", "takeover undos"), "plain undos")]++
	case !x.released && !x.undoing && x.stepIs("release", merge.StepRunning, merge.StepDone):
		s.log("%s is released", x.name)
		m.at(s.db.clock.UnixMicro())
		m.release(x.union)
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (x *tracked) stepIs(name merge.StepName, states ...merge.StepState) bool {
	return slices.ContainsFunc(x.row.Steps, func(s merge.Step) bool { return s.Name == name && slices.Contains(states, s.State) })
}

func (s *history) decide(h *happening, record *event.Record) {
	m := s.model
	s.log("%s is %s %s", h.id, record.Status, record.Reason)
	s.expect(!m.account(h.account).moving, "%s was applied while its account was moving", h.id)
	if h.staysHome() {
		overtaken := slices.ContainsFunc(s.waiting, func(w *happening) bool {
			return w.staysHome() && w.arrival < h.arrival && m.accounts[w.account] != nil && m.rep(w.account) == m.rep(h.account)
		})
		s.expect(!overtaken && s.lastArrival[h.account] < h.arrival, "%s was applied out of turn", h.id)
		s.lastArrival[h.account] = h.arrival
	}
	m.at(int64(record.Tick))
	s.refusals[h] = m.apply(h)
	s.expect(string(record.Reason) == s.refusals[h], "%s: the engine's refusal is %q, the model's %q", h.id, record.Reason, s.refusals[h])
	if record.Status == event.Applied {
		s.expect(string(record.AppliedTo) == m.rep(h.account) && int64(record.Generation) == m.account(h.account).generation,
			"%s went to %s at generation %d", h.id, record.AppliedTo, record.Generation)
	}
	s.db.tally["events "+string(record.Status)]++
}

func (s *history) anyMoving() bool {
	return len(s.waiting) > 0 || slices.ContainsFunc(s.merges, (*tracked).running)
}
