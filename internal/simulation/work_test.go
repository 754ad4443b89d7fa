package simulation

import (
	"errors"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
)

func (s *history) pass(d time.Duration) {
	s.log("pass %v", d)
	s.db.clock = s.db.clock.Add(d)
}

// hire adds a runner. The others are as good as dead or paused, until they are picked again.
func (s *history) hire() {
	runner := s.db.merges.NewRunner()
	runner.PageItems = pick(s, []int{1, 2, 3, 5, 8, 20, 1000, 1000})
	s.runners = append(s.runners, runner)
}

// work gives a runner one round. It must leave alone what another has leased.
func (s *history) work(runner *merging.Runner) (worked bool) {
	var before []merge.Merge
	for _, x := range s.merges {
		before = append(before, x.row)
	}
	worked, err := runner.Round(s.ctx)
	s.db.fault = nil
	s.expect(err == nil || errors.Is(err, errCrashed) || errors.Is(err, errBroken), "a round fails: %v", err)
	s.observe()
	for i, x := range s.merges {
		if x.row.Due != before[i].Due {
			s.expect(x.holder == runner || before[i].Due <= tick.Of(s.db.clock), "a runner worked on %s under another's lease", x.name)
			x.holder = runner
		}
	}
	return worked
}

// overtake pauses a runner past its lease, lets another take over, and wakes the first.
func (s *history) overtake() {
	paused := s.runners[len(s.runners)-1]
	s.work(paused)
	s.pass(merge.LeaseTime)
	s.hire()
	s.work(s.runners[len(s.runners)-1])
	s.work(paused)
}

// stall fails every page until a merge gives up.
func (s *history) stall() {
	s.log("stall")
	for range merge.MaxFailures + 1 {
		s.pass(merge.LeaseTime)
		s.db.fault = &fault{err: errBroken}
		s.work(s.runners[len(s.runners)-1])
	}
}

// settle does all the work that is left.
func (s *history) settle() {
	for round := 0; slices.ContainsFunc(s.merges, (*tracked).running); round++ {
		s.expect(round < maxRounds, "the merges do not end")
		if s.mayCrash(); s.work(s.runners[len(s.runners)-1]) {
			s.db.maybeVerify(s)
			continue
		}
		s.pass(merge.LeaseTime)
		for _, x := range s.merges {
			if x.row.State == merge.Stalled {
				s.mustCall(func() (merging.Merge, error) { return s.db.merges.Resume(s.ctx, admin, id.Merge(x.name)) })
				s.db.tally["stalls"]++
				s.observe()
			}
		}
	}
	for slices.ContainsFunc(s.waiting, func(h *happening) bool { return s.model.accounts[h.account] != nil }) {
		found, err := s.db.ledger.ApplyBacklog(s.ctx)
		s.expect(found && err == nil, "held facts are stranded: %v", err)
		s.observe()
	}
}

func (s *history) sweep() {
	s.must(s.insist(func() error {
		_, err := (&ledger.Sweeper{Ledger: s.db.ledger}).Sweep(s.ctx)
		return err
	}))
}
