package outbound

import (
	"context"
	"errors"
	"sync"
)

// Flights runs work that waits on outside systems in the background, so that one that is slow holds
// up only its own lane. One goroutine starts flights and waits for them.
type Flights struct {
	// Landed gets a signal when a flight has ended well, which may have made more work ready.
	Landed chan struct{}

	flying sync.WaitGroup
	mu     sync.Mutex
	lanes  map[Lane]map[string]bool
	errs   error
}

// A Lane is one kind of work for one outside system.
type Lane struct{ Work, System string }

// NewFlights returns flights of which none has started.
func NewFlights() *Flights {
	return &Flights{Landed: make(chan struct{}, 1), lanes: map[Lane]map[string]bool{}}
}

// Start runs fly, unless the lane is as full as width allows or has a flight with that key.
func (f *Flights) Start(ctx context.Context, lane Lane, width int, key string, fly func(context.Context) error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.lanes[lane]) >= width || f.lanes[lane][key] {
		return
	}
	if f.lanes[lane] == nil {
		f.lanes[lane] = map[string]bool{}
	}
	f.lanes[lane][key] = true
	f.flying.Go(func() { f.land(lane, key, fly(ctx)) })
}

func (f *Flights) land(lane Lane, key string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if delete(f.lanes[lane], key); len(f.lanes[lane]) == 0 {
		delete(f.lanes, lane)
	}
	if f.errs = errors.Join(f.errs, err); err == nil {
		select {
		case f.Landed <- struct{}{}:
		default:
		}
	}
}

// Failures returns what has gone wrong since it was last called.
func (f *Flights) Failures() (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	err, f.errs = f.errs, nil
	return err
}

// Flying reports whether any flight is under way.
func (f *Flights) Flying() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.lanes) > 0
}

// Wait returns once every flight has ended.
func (f *Flights) Wait() { f.flying.Wait() }
