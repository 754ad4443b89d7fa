// Package registry turns the participants that an admin has configured into ones that can be called.
package registry

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/service"
	"github.com/onefold/onefold/internal/participant/tables"
)

// An Entry is how to reach a participant: a service's endpoint, or a database and its policy.
type Entry struct {
	outbound.Endpoint
	DSN string `json:"dsn,omitempty"`
	// Policy is the file's text, so that every server has the one that was reviewed.
	Policy string `json:"policy,omitempty"`
	// Timeout bounds each call.
	Timeout time.Duration `json:"timeout"`
}

// Open returns the participant, which the caller must close.
func (e Entry) Open() (participant.Participant, error) {
	if e.URL != "" {
		return service.Service{Endpoint: e.Endpoint}, nil
	}
	return tables.Open(e.DSN, []byte(e.Policy))
}

// A Roster is the configured participants, by name.
type Roster map[string]Entry

// A Registry keeps participants open for as long as their entries stay the same. Its zero value is
// ready, and it is safe for concurrent use.
type Registry struct {
	mu      sync.Mutex
	open    map[string]*connection
	closing sync.WaitGroup
}

// A connection is opened by the first call that needs it. Whoever holds its turn may open or close it.
type connection struct {
	entry  Entry
	turn   chan struct{}
	opened participant.Participant
	closed bool
}

// Call makes one call to a participant of the roster, within its time-out.
func Call[T any](ctx context.Context, r *Registry, roster Roster, name string,
	method func(participant.Participant, context.Context, participant.Call) (T, error), call participant.Call,
) (none T, err error) {
	entry, listed := roster[name]
	if !listed {
		return none, fmt.Errorf("participant %s was removed: add it again and resume the merge, or abandon the step", name)
	}
	ctx, cancel := context.WithTimeout(ctx, entry.Timeout)
	defer cancel()
	p, err := r.connection(roster, name).get(ctx)
	if err != nil {
		return none, err
	}
	return method(p, ctx, call)
}

// Keep closes the participants that the roster no longer has as they were opened.
func (r *Registry) Keep(roster Roster) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keep(roster)
}

// Close closes every participant, once its calls have ended.
func (r *Registry) Close() {
	r.Keep(nil)
	r.closing.Wait()
}

func (r *Registry) keep(roster Roster) {
	for name, c := range r.open {
		if roster[name] != c.entry {
			delete(r.open, name)
			r.closing.Go(c.close)
		}
	}
}

func (r *Registry) connection(roster Roster, name string) *connection {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.keep(roster); r.open == nil {
		r.open = map[string]*connection{}
	}
	if r.open[name] == nil {
		r.open[name] = &connection{entry: roster[name], turn: make(chan struct{}, 1)}
	}
	return r.open[name]
}

func (c *connection) get(ctx context.Context) (participant.Participant, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if c.closed {
		return nil, errors.New("the participant was changed during the call")
	}
	if c.opened == nil {
		opened, err := c.entry.Open()
		if err != nil {
			return nil, err
		}
		c.opened = opened
	}
	return c.opened, nil
}

func (c *connection) close() {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	if c.closed = true; c.opened != nil {
		if err := c.opened.Close(); err != nil {
			slog.Warn("a participant did not close", "error", err)
		}
	}
}
