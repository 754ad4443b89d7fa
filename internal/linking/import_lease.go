package linking

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/store"
)

const (
	// leaseMark's number counts the imports. Its value changes while one runs, and is empty otherwise.
	leaseMark = "import"
	beatTime  = 500 * time.Millisecond
	// deadBeats is how many beats may be missed before the next import takes over.
	deadBeats = 10
	maxWait   = 24 * time.Hour
)

var errLeaseLost = errors.New("this import paused for so long that another took over: run it again to finish it")

// A lease lets one import write at a time. The next waits, and compares no clocks: it takes over once
// it has itself seen no beat for a while, after which the old one writes nothing.
type lease struct {
	number int64
	end    func()
}

func (s *Links) takeLease(ctx context.Context, progress Progress) (*lease, error) {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	var seen string
	waiting := sync.OnceValue(func() func(int) { return progress.start("waiting for another import", 0) })
	for missed := 0; ; missed++ {
		mark, err := write(ctx, s, func(tx *session) (store.Mark, error) {
			mark := tx.Marks.Get(leaseMark)
			if mark == nil {
				mark = &store.Mark{Name: leaseMark}
			}
			if len(mark.Value) > 0 && (string(mark.Value) != seen || missed < deadBeats) {
				return store.Mark{Value: mark.Value}, nil
			}
			mark.Number, mark.Value = mark.Number+1, []byte(rand.Text())
			tx.Marks.Put(mark)
			return *mark, nil
		})
		if err != nil {
			return nil, err
		}
		if mark.Number > 0 {
			return s.hold(context.WithoutCancel(ctx), mark.Number), nil
		}
		if waiting(); string(mark.Value) != seen {
			seen, missed = string(mark.Value), 0
		}
		time.Sleep(beatTime)
	}
}

func (s *Links) hold(ctx context.Context, number int64) *lease {
	// A beat that fails is a beat missed, which the next import knows what to do about.
	beat := func(value string) {
		_ = s.do(ctx, func(tx *session) error {
			if mark := tx.Marks.Get(leaseMark); mark.Number == number {
				mark.Value = []byte(value)
				tx.Marks.Put(mark)
			}
			return nil
		})
	}
	var beating sync.WaitGroup
	ended := make(chan struct{})
	beating.Go(func() {
		for {
			select {
			case <-ended:
				beat("")
				return
			case <-time.After(beatTime):
				beat(rand.Text())
			}
		}
	})
	return &lease{number, func() {
		close(ended)
		beating.Wait()
	}}
}

func (l *lease) check(tx *session) error {
	if tx.PeekMark(leaseMark).Number != l.number {
		return errLeaseLost
	}
	return nil
}
