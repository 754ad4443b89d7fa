// Package service is the participant that is an HTTP service. docs/participants.md has the protocol.
package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/rules/merge"
)

// The types of message.
const (
	preview = "merge.preview"
	apply   = "merge.apply"
	revert  = "merge.revert"
	sweep   = "merge.sweep"
	erase   = "merge.erase"
)

// A Service takes every call at one URL.
type Service struct{ outbound.Endpoint }

// Preview asks what the service would do.
func (s Service) Preview(ctx context.Context, call participant.Call) (participant.Preview, error) {
	var answer struct {
		Counts []participant.Count `json:"counts"`
		// Blockers must be there, so that a misspelt name or a stranger's "ok" cannot pass for none.
		Blockers *[]merge.Notice `json:"blockers"`
		Warnings []merge.Notice  `json:"warnings"`
	}
	if err := s.call(ctx, preview, call, &answer); err != nil {
		return participant.Preview{}, err
	}
	if answer.Blockers == nil {
		return participant.Preview{}, errors.New(`its preview has no "blockers": answer [] for none`)
	}
	if slices.ContainsFunc(slices.Concat(*answer.Blockers, answer.Warnings), func(n merge.Notice) bool { return n.Code == "" || n.Message == "" }) {
		return participant.Preview{}, errors.New(`a blocker or warning in its preview lacks "code" or "message"`)
	}
	return participant.Preview{Counts: answer.Counts, Blockers: *answer.Blockers, Warnings: answer.Warnings}, checkCounts(answer.Counts)
}

// Apply has the service do a page of the merge.
func (s Service) Apply(ctx context.Context, call participant.Call) (participant.Progress, error) {
	return s.page(ctx, apply, call)
}

// Revert has the service do a page of the undo.
func (s Service) Revert(ctx context.Context, call participant.Call) (participant.Progress, error) {
	return s.page(ctx, revert, call)
}

// Sweep has the service move a page of what came late.
func (s Service) Sweep(ctx context.Context, call participant.Call) (participant.Progress, error) {
	return s.page(ctx, sweep, call)
}

// Erase has the service drop its journal of the merge.
func (s Service) Erase(ctx context.Context, call participant.Call) (participant.Progress, error) {
	return s.page(ctx, erase, call)
}

// Close has nothing to give up: all services share one pool of connections.
func (Service) Close() error { return nil }

func (s Service) page(ctx context.Context, kind string, call participant.Call) (participant.Progress, error) {
	var answer struct {
		Done       *bool               `json:"done"`
		Items      int64               `json:"items"`
		Unreversed []participant.Count `json:"unreversed"`
	}
	if err := s.call(ctx, kind, call, &answer); err != nil {
		return participant.Progress{}, err
	}
	if answer.Done == nil || answer.Items < 0 {
		return participant.Progress{}, errors.New(`its answer needs "done", and "items" of 0 or more`)
	}
	return participant.Progress{Done: *answer.Done, Items: answer.Items, Unreversed: answer.Unreversed}, checkCounts(answer.Unreversed)
}

// call gives each message an ID of its own, because the next page has the same body as the last.
func (s Service) call(ctx context.Context, kind string, call participant.Call, into any) error {
	answer, err := outbound.Post(ctx, s.Endpoint, newMessageID(), message(kind, call))
	switch {
	case err != nil:
		return err
	case answer.Status == http.StatusConflict:
		return participant.ErrStaleLease
	case answer.Status != http.StatusOK:
		return answer.Unexpected()
	case answer.Cut:
		return fmt.Errorf("its answer is longer than %d bytes", outbound.MaxAnswerBytes)
	case json.Unmarshal(answer.Body, into) != nil:
		return fmt.Errorf("its answer is not the JSON that %s expects", kind)
	}
	return nil
}

func newMessageID() string { return "msg_" + rand.Text() }

func message(kind string, call participant.Call) outbound.Message[participant.Call] {
	return outbound.Message[participant.Call]{Type: kind, Timestamp: time.Now().UTC(), Data: call}
}

func checkCounts(counts []participant.Count) error {
	const maxItems = 1e15
	if slices.ContainsFunc(counts, func(c participant.Count) bool { return c.Label == "" || c.Items < 0 || c.Items > maxItems }) {
		return errors.New(`a count in its answer lacks a "label", or its "items" is out of range`)
	}
	return nil
}
