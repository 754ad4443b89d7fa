package demo

import (
	"context"
	"slices"
	"sync"

	"github.com/onefold/onefold/internal/delivery"
)

const inboxSize = 50

// An inbox keeps the newest messages, and sends none.
type inbox struct {
	mu       sync.Mutex
	messages []delivery.Message
}

func (i *inbox) Send(_ context.Context, m delivery.Message) error {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.messages = slices.Insert(i.messages[:min(len(i.messages), inboxSize-1)], 0, m)
	return nil
}

func (i *inbox) newestFirst() []delivery.Message {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.Clone(i.messages)
}
