package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"maps"
	"time"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

const (
	maxTrialPages = 10_000
	// lastLease is above all that the checks use.
	lastLease = 1000
)

// A Finding is the result of one check. Err is nil if the service passed it.
type Finding struct {
	Check string
	Err   error
}

// A trial sees a service only as onefold does. Previews tell it what each account holds.
type trial struct {
	Service
	ctx            context.Context
	timeout        time.Duration
	source, target id.Account

	merge id.Merge
	// start is what the two accounts held before the first check.
	start holdings
}

// holdings is the source's counts and the target's, by label.
type holdings [2]map[string]int64

func (h holdings) equal(other holdings) bool {
	return maps.Equal(h[0], other[0]) && maps.Equal(h[1], other[1])
}

func (h holdings) String() string { return fmt.Sprintf("source %v, target %v", h[0], h[1]) }

// Try merges two test accounts in a service again and again, in the ways that a failing network
// would, and reverts each merge. It stops early if a check leaves the accounts changed.
func Try(ctx context.Context, at outbound.Endpoint, source, target id.Account, timeout time.Duration) iter.Seq[Finding] {
	return func(yield func(Finding) bool) {
		t := &trial{Service: Service{at}, ctx: ctx, timeout: timeout, source: source, target: target}
		t.merge = newMergeID()
		var err error
		if t.start, err = t.holdings(); err == nil && len(t.start[0]) == 0 {
			err = errors.New("its preview counts nothing for the source, so no check could see a mistake: give the source some items")
		}
		if !yield(Finding{"previews what the source has", err}) || err != nil {
			return
		}
		for _, check := range checks {
			t.merge = newMergeID()
			failure := check.run(t)
			_, untidy := t.finish(revert, lastLease)
			if untidy == nil {
				untidy = t.expect(t.start, "after the merge was reverted")
			}
			if !yield(Finding{check.name, errors.Join(failure, untidy)}) || untidy != nil {
				return
			}
		}
	}
}

func newMergeID() id.Merge { return id.Merge("trial-" + rand.Text()) }

func (t *trial) callAt(lease merge.Lease) participant.Call {
	return participant.Call{Merge: t.merge, Source: t.source, Target: t.target, Side: []id.Account{t.source}, Generation: 2, Lease: lease}
}

// holdings previews the merge both ways.
func (t *trial) holdings() (h holdings, err error) {
	ctx, cancel := context.WithTimeout(t.ctx, 2*t.timeout)
	defer cancel()
	for i, pair := range [][2]id.Account{{t.source, t.target}, {t.target, t.source}} {
		p, err := t.Preview(ctx, participant.Call{Merge: newMergeID(), Source: pair[0], Target: pair[1], Side: pair[:1], Generation: 2})
		if err != nil {
			return h, fmt.Errorf("%s: %w", preview, err)
		}
		h[i] = map[string]int64{}
		for _, count := range p.Counts {
			if count.Items != 0 {
				h[i][count.Label] += count.Items
			}
		}
	}
	return h, nil
}

func (t *trial) expect(want holdings, when string) error {
	got, err := t.holdings()
	if err == nil && !got.equal(want) {
		return fmt.Errorf("%s, previews count %v; they should count %v", when, got, want)
	}
	return err
}

// once makes one call.
func (t *trial) once(kind string, lease merge.Lease) (participant.Progress, error) {
	ctx, cancel := context.WithTimeout(t.ctx, t.timeout)
	defer cancel()
	progress, err := t.page(ctx, kind, t.callAt(lease))
	if err != nil {
		err = fmt.Errorf("%s with lease %d: %w", kind, lease, err)
	}
	return progress, err
}

// finish repeats a call until the service is done.
func (t *trial) finish(kind string, lease merge.Lease) (progress participant.Progress, err error) {
	for range maxTrialPages {
		if progress, err = t.once(kind, lease); progress.Done || err != nil {
			return progress, err
		}
	}
	return progress, fmt.Errorf("%s was not done after %d calls", kind, maxTrialPages)
}

// refuses makes a late call, which must be refused and change nothing.
func (t *trial) refuses(kind string, lease merge.Lease) error {
	return t.keeps("after a late "+kind, func() error {
		switch _, err := t.once(kind, lease); {
		case err == nil:
			return fmt.Errorf("it accepted %s with lease %d after a higher one: answer 409, and change nothing", kind, lease)
		case !errors.Is(err, participant.ErrStaleLease):
			return fmt.Errorf("%w: answer 409 to a lease that is lower than one seen before", err)
		}
		return nil
	})
}

// keeps runs calls that must leave both accounts as they are.
func (t *trial) keeps(when string, calls func() error) error {
	before, err := t.holdings()
	if err != nil {
		return err
	}
	return errors.Join(calls(), t.expect(before, when))
}
