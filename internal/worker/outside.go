package worker

import (
	"context"
	"errors"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/webhook"
)

// drainSweeps is how far ahead a drain looks for sweeps, because it will not be there when they are due.
const drainSweeps = time.Hour

// outside is the work that waits on other systems: participants and webhooks. It has a loop of its
// own, so that the rest never waits for it or pays for it.
type outside struct {
	flights *outbound.Flights
	courier *merging.Courier
	sender  webhook.Sender
	// hastened says that this drain has brought its sweeps forward.
	hastened bool
}

func newOutside(l *ledger.Ledger, merges *merging.Merges) outside {
	flights := outbound.NewFlights()
	return outside{flights: flights, courier: merges.NewCourier(flights), sender: webhook.Sender{Ledger: l, Flights: flights}}
}

// round starts the calls that are due, and reports whether there were any.
func (o *outside) round(ctx context.Context) (found, leased bool, err error) {
	called, callErr := o.courier.Round(ctx)
	sent, leased, sendErr := o.sender.Round(ctx)
	return called || sent, leased, errors.Join(callErr, sendErr, o.flights.Failures())
}

// run works until ctx ends.
func (o *outside) run(ctx context.Context) {
	defer o.flights.Wait()
	for ctx.Err() == nil {
		_, _, err := o.round(ctx)
		rest(ctx, o.flights.Landed, false, err)
	}
}

// pending starts what is due, and reports whether a drain has more to wait for.
func (o *outside) pending(ctx context.Context) (bool, error) {
	if !o.hastened {
		if err := o.courier.HastenSweeps(ctx, drainSweeps); err != nil {
			return true, err
		}
		o.hastened = true
	}
	flying := o.flights.Flying()
	found, leased, err := o.round(ctx)
	return flying || found || leased, err
}

// CallOutside makes the calls to participants and webhooks that are due, and waits for them. It
// reports whether there were any.
func (w *Worker) CallOutside(ctx context.Context) (found bool, err error) {
	found, _, err = w.outside.round(ctx)
	w.outside.flights.Wait()
	return found, errors.Join(err, w.outside.flights.Failures())
}
