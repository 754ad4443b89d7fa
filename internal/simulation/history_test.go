package simulation

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
)

// maxRounds is far more than any history's work needs.
const maxRounds = 2000

var (
	admin      = access.Caller{Name: "simulation", Role: access.Admin}
	errCrashed = fmt.Errorf("%w: simulated crash", store.ErrUnavailable)
	errBroken  = errors.New("simulated failure of a step")
)

// A history is what one seed does to a few accounts of its own.
type history struct {
	*rand.Rand
	ctx   context.Context
	db    *database
	seed  uint64
	model *model
	trace []func() string

	ids, kinds          []string
	orderCount          int
	expiry, onlyCollect bool

	serial, imposed   int
	accepted, waiting []*happening
	refusals          map[*happening]string
	lastArrival       map[string]int
	merges            []*tracked
	shelved           []shelved
	runners           []*merging.Runner
}

// A failure ends a history.
type failure string

func pick[T any](s *history, from []T) T { return from[s.IntN(len(from))] }

func (s *history) name(kind string, n int) string { return fmt.Sprintf("%s%d.%d", kind, n, s.seed) }

func (s *history) log(format string, args ...any) {
	s.trace = append(s.trace, func() string { return fmt.Sprintf(format, args...) })
}

func (s *history) expect(holds bool, format string, args ...any) {
	if !holds {
		panic(failure(fmt.Sprintf(format, args...)))
	}
}

func (s *history) must(err error) { s.expect(err == nil, "%v", err) }

// mayCrash sometimes makes the next commit fail, or lose its answer.
func (s *history) mayCrash() {
	if s.IntN(12) == 0 {
		s.db.fault = &fault{err: errCrashed, afterCommit: s.IntN(2) == 0}
	}
}

// insist makes a call that may meet a crash, and repeats it if it does.
func (s *history) insist(call func() error) error {
	s.mayCrash()
	err := call()
	if s.db.fault = nil; ledger.Transient(err) {
		return call()
	}
	return err
}

func (s *history) play() {
	s.expiry, s.onlyCollect, s.orderCount = s.IntN(2) == 0, s.IntN(3) > 0, 1+s.IntN(4)
	s.kinds = pick(s, [][]string{pointKinds, pointKinds, otherKinds, slices.Concat(pointKinds, otherKinds)})
	for i := range 2 + s.IntN(3) {
		if s.ids = append(s.ids, s.name("a", i)); s.IntN(8) > 0 {
			s.create(s.ids[i])
		}
	}
	s.hire()
	for range 6 + s.IntN(28) {
		s.act()
	}
	s.finish()
}

func (s *history) act() {
	running := slices.ContainsFunc(s.merges, (*tracked).running)
	switch n := s.IntN(100); {
	case n < 44:
		s.send()
	case running && n < 62:
		s.settle()
	case running && n < 72:
		s.mayCrash()
		s.work(pick(s, s.runners))
	case running && n < 75:
		s.overtake()
	case running && n < 76:
		s.stall()
	case n < 58:
		s.merge()
	case n < 76:
		s.send()
	case n < 80:
		s.merge()
	case n < 87 && len(s.merges) > 0:
		s.undo(pick(s, s.merges), s.IntN(2) == 0)
	case n < 90 && !running:
		s.reconcileSome()
	case n < 92:
		s.resend()
	case n < 93:
		s.freeze(pick(s, s.ids), s.IntN(3) == 0)
	case n < 95:
		s.create(pick(s, s.ids))
		s.look(pick(s, s.ids))
	case s.expiry && !slices.ContainsFunc(s.merges, func(x *tracked) bool { return x.stepIs("repayment", merge.StepRunning, merge.StepFailed) }):
		// The model pays debts all at once, so no lot may expire halfway through that.
		if s.pass(time.Hour); s.IntN(2) == 0 {
			s.sweep()
		}
	}
	s.db.maybeVerify(s)
}

// finish undoes every merge, and holds the outcome against a world that never merged.
func (s *history) finish() {
	for _, name := range s.ids {
		if s.model.accounts[name] == nil {
			s.create(name)
		}
	}
	s.settle()
	s.look(pick(s, s.ids))
	for _, x := range slices.Backward(s.merges) {
		if !x.undoing {
			s.undo(x, s.IntN(4) == 0)
			s.settle()
		}
	}
	for s.reconcileSome() {
	}
	s.checkShelved()
	for _, name := range s.ids {
		s.look(name)
		for _, wallet := range wallets {
			got, want := s.model.balance(name, wallet, s.model.now), s.model.neverMerged(name, wallet)
			s.expect(s.expiry || !s.onlyCollect || got == want, "%s has %d %s, but %d in a world that never merged", name, got, wallet, want)
		}
	}
	// Nothing is left for the next history's worker to find.
	if s.expiry {
		s.pass(4 * time.Hour)
		s.sweep()
	}
	s.checkStatement(pick(s, s.ids))
}

func (s *history) create(name string) {
	s.must(s.insist(func() error {
		_, _, err := linking.New(s.db.ledger).PutAccount(s.ctx, admin, id.Account(name), account.ProfileChange{})
		return err
	}))
	if s.model.accounts[name] == nil {
		s.log("create %s", name)
		s.model.accounts[name] = &person{representative: name, generation: 1}
	}
	if len(s.waiting) > 0 {
		s.observe()
	}
}

func (s *history) freeze(name string, frozen bool) {
	if s.model.accounts[name] != nil {
		s.log("freeze %s: %v", name, frozen)
		_, err := s.db.ledger.SetFrozen(s.ctx, admin, id.Account(name), frozen, "simulated")
		s.must(err)
		s.model.account(name).frozen = frozen
	}
}

func (s *history) reconcileSome() bool {
	open := slices.DeleteFunc(slices.Clone(s.merges), func(x *tracked) bool { return !s.isOpen(x) })
	if len(open) > 0 {
		s.reconcile(pick(s, open))
	}
	return len(open) > 0
}
