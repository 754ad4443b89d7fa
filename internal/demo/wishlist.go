package demo

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/id"
)

// A mood is how the wishlist treats a merge.
type mood int

const (
	well mood = iota
	down
	slow
)

// A wishlist stands in for one of the shop's own services. It has no items, and only says that it moves some.
type wishlist struct {
	mu    sync.Mutex
	moods map[id.Merge]mood
	moved map[id.Merge]int64
}

func (p *past) addWishlist() {
	p.wishlist = &wishlist{moods: map[id.Merge]mood{}, moved: map[id.Merge]int64{}}
	listener, err := new(net.ListenConfig).Listen(p.ctx, "tcp", "127.0.0.1:0")
	if p.check(err); err != nil {
		return
	}
	service := &http.Server{Handler: p.wishlist, ReadHeaderTimeout: time.Minute}
	go func() { _ = service.Serve(listener) }() // until it is closed
	context.AfterFunc(p.ctx, func() { _ = service.Close() })
	entry := registry.Entry{Endpoint: outbound.Endpoint{URL: "http://" + listener.Addr().String()}, Timeout: time.Minute}
	p.must(p.Merges.AddParticipant(p.ctx, caller, "wishlist", entry))
}

func (w *wishlist) treat(m id.Merge, how mood) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.moods[m] = how
}

func (w *wishlist) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	const usual, page, many = 3, 25, 45_000
	var call outbound.Message[participant.Call]
	if json.UnmarshalRead(r.Body, &call) != nil {
		out.WriteHeader(http.StatusBadRequest)
		return
	}
	w.mu.Lock()
	w.moved[call.Data.Merge] += page
	how, moved := w.moods[call.Data.Merge], w.moved[call.Data.Merge]
	w.mu.Unlock()
	switch {
	case call.Type == "merge.preview":
		fmt.Fprintf(out, `{"blockers":[],"counts":[{"label":"Wishlist","items":%d}]}`, usual)
	case how == down:
		out.WriteHeader(http.StatusServiceUnavailable)
	case how == slow:
		select {
		case <-time.After(2 * time.Second):
		case <-r.Context().Done():
		}
		fmt.Fprintf(out, `{"done":%t,"items":%d}`, moved >= many, min(moved, many))
	default:
		fmt.Fprintf(out, `{"done":true,"items":%d}`, usual)
	}
}
