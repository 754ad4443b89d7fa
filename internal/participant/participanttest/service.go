// Package participanttest is an HTTP participant for tests, which can be made slow, down or wrong.
package participanttest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// A Message is a call as the service gets it.
type Message = outbound.Message[participant.Call]

// Behaviour is how a service departs from a plain and right one.
type Behaviour struct {
	// Before and After run on either side of the work, unlocked. A status other than 0 is the answer.
	Before, After      func(*http.Request, Message) int
	Blockers, Warnings []merge.Notice

	IgnoresSignatures, IgnoresLeases, ForgetsIdleLeases, CountsPages, RevertsEverything bool
}

// A Service owns items by name, and moves two in each call.
type Service struct {
	outbound.Endpoint

	mu        sync.Mutex
	behaviour Behaviour
	owners    map[string]id.Account
	merges    map[id.Merge]*journal
	worked    []string
}

type journal struct {
	lease                       merge.Lease
	from                        map[string]id.Account
	moved, returned, unreversed int64
}

const pageItems = 2

// New starts a service that lasts as long as the test.
func New(t testing.TB) *Service {
	s := &Service{owners: map[string]id.Account{}, merges: map[id.Merge]*journal{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL, s.Secret = server.URL, outbound.NewSecret()
	return s
}

// Behave changes the service's behaviour from the next call on.
func (s *Service) Behave(b Behaviour) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.behaviour = b
}

// Give sets the owner of items.
func (s *Service) Give(owner id.Account, items ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, item := range items {
		s.owners[item] = owner
	}
}

// Items returns what the accounts own, in order.
func (s *Service) Items(owners ...id.Account) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.items(owners)
}

// Worked returns the applies and reverts that got through, as "merge.apply m1", without repeats.
func (s *Service) Worked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Compact(slices.Clone(s.worked))
}

func (s *Service) items(owners []id.Account) (items []string) {
	for item, owner := range s.owners {
		if slices.Contains(owners, owner) {
			items = append(items, item)
		}
	}
	slices.Sort(items)
	return items
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	b := s.behaviour
	s.mu.Unlock()
	var m Message
	body, _ := io.ReadAll(r.Body)
	verifier, _ := standardwebhooks.NewWebhook(s.Secret)
	if verifier.Verify(body, r.Header) != nil && !b.IgnoresSignatures || json.Unmarshal(body, &m) != nil {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	intercepted := func(hook func(*http.Request, Message) int) bool {
		status := 0
		if hook != nil {
			status = hook(r, m)
		}
		if status != 0 {
			w.WriteHeader(status)
		}
		return status != 0
	}
	if intercepted(b.Before) {
		return
	}
	if answer := s.answer(b, m); answer == nil {
		w.WriteHeader(http.StatusConflict)
	} else if !intercepted(b.After) {
		_ = json.MarshalWrite(w, answer)
	}
}

// answer returns nil for a stale lease.
func (s *Service) answer(b Behaviour, m Message) any {
	s.mu.Lock()
	defer s.mu.Unlock()
	call := m.Data
	if m.Type == "merge.preview" {
		return participant.Preview{Counts: []participant.Count{{Label: "Notes", Items: int64(len(s.items(call.Side)))}}, Blockers: b.Blockers, Warnings: b.Warnings}
	}
	j := s.merges[call.Merge]
	if j == nil {
		if j = (&journal{from: map[string]id.Account{}}); m.Type != "merge.revert" || !b.ForgetsIdleLeases {
			s.merges[call.Merge] = j
		}
	}
	if call.Lease < j.lease && !b.IgnoresLeases {
		return nil
	}
	if j.lease = call.Lease; m.Type != "merge.sweep" {
		s.worked = append(s.worked, m.Type+" "+string(call.Merge))
	}
	if m.Type == "merge.revert" {
		return s.revert(b, j, call)
	}
	if m.Type == "merge.erase" {
		clear(j.from)
		return participant.Progress{Done: true}
	}
	left := s.items(call.Side)
	if b.CountsPages {
		j.moved = 0
	}
	for _, item := range left[:min(len(left), pageItems)] {
		j.from[item], s.owners[item] = s.owners[item], call.Target
		j.moved++
	}
	return participant.Progress{Done: len(left) <= pageItems, Items: j.moved}
}

func (s *Service) revert(b Behaviour, j *journal, call participant.Call) participant.Progress {
	if b.RevertsEverything {
		for _, item := range s.items([]id.Account{call.Target}) {
			j.from[item] = call.Source
		}
	}
	for item, from := range j.from {
		if delete(j.from, item); s.owners[item] == call.Target {
			s.owners[item] = from
			j.returned++
		} else {
			j.unreversed++
		}
	}
	p := participant.Progress{Done: true, Items: j.returned}
	if j.unreversed > 0 {
		p.Unreversed = []participant.Count{{Label: "Notes", Items: j.unreversed}}
	}
	return p
}
