package export

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
)

// inOrder takes items from next until io.EOF, works on several at once, and collects the results
// in order. Nothing is still running when it returns.
func inOrder[In, Out any](ctx context.Context, next func() (In, error), work func(In) (Out, error), collect func(Out) error) error {
	type result struct {
		out Out
		err error
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	queue := make(chan chan result, 2*runtime.GOMAXPROCS(0))
	running.Go(func() {
		defer close(queue)
		for ctx.Err() == nil {
			in, err := next()
			if errors.Is(err, io.EOF) {
				break
			}
			done := make(chan result, 1)
			select {
			case queue <- done:
			case <-ctx.Done():
				return
			}
			if err != nil {
				done <- result{err: err}
				break
			}
			running.Go(func() {
				out, err := work(in)
				done <- result{out, err}
			})
		}
	})
	for done := range queue {
		r := <-done
		if r.err == nil {
			r.err = collect(r.out)
		}
		if r.err != nil {
			return r.err
		}
	}
	return ctx.Err()
}
