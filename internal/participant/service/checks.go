package service

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/rules/merge"
)

const overlappingCalls = 4

// Each check has a merge of its own, which is reverted after it.
var checks = []struct {
	name string
	run  func(*trial) error
}{
	{"refuses a call signed with another secret", func(t *trial) error {
		return t.distrusts(outbound.Endpoint{URL: t.URL, Secret: outbound.NewSecret()}, time.Now())
	}},
	{"refuses a call signed an hour ago", func(t *trial) error { return t.distrusts(t.Endpoint, time.Now().Add(-time.Hour)) }},
	{"applies a merge, and reverts it", func(t *trial) error {
		if err := t.do(apply, 1); err != nil {
			return err
		}
		after, err := t.holdings()
		if err == nil && after.equal(t.start) {
			return errors.New("previews count the same after the merge as before: count what the source has now")
		}
		return err
	}},
	{"changes nothing when an apply is repeated, or swept", func(t *trial) error { return t.repeats(apply, 1, sweep) }},
	{"changes nothing when a revert is repeated", func(t *trial) error {
		return inTurn(func() error { return t.do(apply, 1) }, func() error { return t.repeats(revert, 2, revert) })
	}},
	{"goes on under a new lease, and refuses the old one", func(t *trial) error {
		return inTurn(
			func() error { _, err := t.once(apply, 9); return err },
			func() error { return t.do(apply, 10) }, // which sorts before 9 as text
			func() error { return t.refuses(apply, 9) },
			func() error { return t.refuses(revert, 9) })
	}},
	{"refuses an apply or sweep that arrives after the revert", func(t *trial) error {
		return inTurn(
			func() error { return t.do(apply, 1) }, func() error { return t.do(revert, 2) },
			func() error { return t.refuses(apply, 1) }, func() error { return t.refuses(sweep, 1) })
	}},
	{"remembers a revert that overtook its apply", func(t *trial) error {
		return inTurn(
			func() error { return t.keeps("after a revert of nothing", func() error { return t.do(revert, 2) }) },
			func() error { return t.refuses(apply, 1) })
	}},
	{"applies once when calls overlap", (*trial).overlaps},
}

func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) do(kind string, lease merge.Lease) error {
	progress, err := t.finish(kind, lease)
	if err == nil && len(progress.Unreversed) > 0 {
		return errors.New("it reported items as unreversed, although nobody had changed them")
	}
	return err
}

func (t *trial) distrusts(from outbound.Endpoint, signedAt time.Time) error {
	return t.keeps("after that call", func() error {
		ctx, cancel := context.WithTimeout(t.ctx, t.timeout)
		defer cancel()
		answer, err := outbound.PostAsOf(ctx, from, newMessageID(), message(apply, t.callAt(1)), signedAt)
		if err == nil && answer.Status/100 != 4 {
			return fmt.Errorf("it answered %d: check the signature and its time first, and answer 401", answer.Status)
		}
		return err
	})
}

// repeats finishes a call, and makes it again under that lease, then a higher one, then as last.
func (t *trial) repeats(kind string, lease merge.Lease, last string) error {
	first, err := t.finish(kind, lease)
	if err != nil {
		return err
	}
	return t.keeps("after the repeats", func() error {
		for i, again := range []string{kind, kind, last} {
			progress, err := t.finish(again, lease+merge.Lease(min(i, 1)))
			if err != nil {
				return err
			}
			if progress.Items != first.Items {
				return fmt.Errorf("it answered %d items, and then %d to %s: answer the merge's total each time", first.Items, progress.Items, again)
			}
		}
		return nil
	})
}

// overlaps compares calls that overlap with a merge that was applied in peace.
func (t *trial) overlaps() error {
	var want holdings
	err := inTurn(
		func() error { return t.do(apply, 1) },
		func() (err error) { want, err = t.holdings(); return err },
		func() error { return t.do(revert, 2) })
	if err != nil {
		return err
	}
	t.merge = newMergeID()
	var calls sync.WaitGroup
	for range overlappingCalls {
		// One may fail because another holds a lock. onefold would try again, as the last call does.
		calls.Go(func() { _ = t.do(apply, 1) })
	}
	calls.Wait()
	return inTurn(func() error { return t.do(apply, 1) }, func() error { return t.expect(want, "after the calls") })
}
