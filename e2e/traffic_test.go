package e2e

import (
	"slices"
	"sync/atomic"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/merge"
)

const (
	trafficCustomers = 6
	trafficLots      = 20
)

// underTraffic runs fault while customers earn, merge, spend and undo, again and again. Nobody
// helps afterwards: every merge and undo must end, and every ledger must be exact.
func (s *site) underTraffic(api *balancer, fault func()) {
	var over atomic.Bool
	actors := []func(){func() {
		defer over.Store(true)
		api.awaitAnswers()
		fault()
		api.awaitAnswers()
	}}
	pairs := make([][]*pair, trafficCustomers)
	for i := range pairs {
		actors = append(actors, func() {
			for !over.Load() {
				pairs[i] = append(pairs[i], mergeAndUndo(api.Client))
			}
		})
	}
	together(actors...)
	for _, p := range slices.Concat(pairs...) {
		p.expect(100+trafficLots+7-50, 500-60+3)
		p.expectJournal(trafficLots + 3) // with the grant of 7, the order and its lot
	}
	if held := apitest.All[ledger.HeldFact](api.Client, "/v1/events?status=held", 100); len(held) > 0 {
		s.t.Errorf("facts are still held: %+v", held)
	}
	s.verify()
}

func mergeAndUndo(api apitest.Client) *pair {
	p := newPair(api, trafficLots)
	accepted(api, api.Post(p.grant(p.source, 7)))
	p.reserve()
	accepted(api, api.Post(p.refund(500)))
	p.spend(api, 60)
	p.await(merge.Completed)
	p.undo()
	accepted(api, api.Post(p.grant(p.target, 3)))
	p.await(merge.Reverted)
	return p
}
