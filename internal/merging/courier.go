package merging

import (
	"context"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/tick"
)

// callsAtOnce is how many merges one worker has at one participant.
const callsAtOnce = 16

// A Courier is one worker's calls to participants. They run in the background and outside any
// transaction, each participant's in a lane of its own, so the Runner and events never wait for one.
type Courier struct {
	merges  *Merges
	flights *outbound.Flights
}

// NewCourier returns a courier whose calls are among the given flights.
func (s *Merges) NewCourier(flights *outbound.Flights) *Courier { return &Courier{s, flights} }

// Round starts the steps and sweeps that are due, as far as their lanes have room. It reports
// whether there were any.
func (c *Courier) Round(ctx context.Context) (found bool, err error) {
	return ledger.Read(ctx, c.merges.ledger, func(tx *ledger.Tx) (found bool, err error) {
		roster, _, err := participants.Load(tx)
		if err != nil || roster == nil {
			return false, err
		}
		c.merges.registry.Keep(roster)
		for name := tx.NextCalled(""); name != ""; name = tx.NextCalled(name) {
			for _, m := range tx.MergesAt(name, 1, tx.Now, 2*callsAtOnce) {
				found = true
				e := &errand{Merges: c.merges, merge: m.ID, participant: name}
				c.flights.Start(ctx, outbound.Lane{Work: "step", System: name}, callsAtOnce, string(m.ID), e.run)
			}
		}
		return c.startSweeps(ctx, tx, roster) || found, nil
	})
}

// callsPending reports whether any merge is at a participant's step, and not stalled.
func callsPending(tx *ledger.Tx) bool {
	for name := tx.NextCalled(""); name != ""; name = tx.NextCalled(name) {
		if len(tx.MergesAt(name, 1, tick.Never, 1)) > 0 {
			return true
		}
	}
	return false
}

func (c *Courier) startSweeps(ctx context.Context, tx *ledger.Tx, roster registry.Roster) (found bool) {
	for name := range roster {
		if due := tx.DueSweeps(name, tx.Now, sweepsPerFlight); len(due) > 0 {
			found = true
			c.flights.Start(ctx, outbound.Lane{Work: "sweep", System: name}, 1, "", func(ctx context.Context) error { return c.merges.sweep(ctx, due) })
		}
	}
	return found
}
