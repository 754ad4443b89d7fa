package api

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
)

// Events are parsed once, by the event package, because each in a batch needs its own answer.
type rawRequest struct {
	RawBody []byte `contentType:"application/json"`
}

// A Result is the body that an event would have got alone.
type Result struct {
	receipt ledger.Receipt
	problem *Problem
}

// MarshalJSONTo writes the receipt or the problem.
func (r Result) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if r.problem != nil {
		return json.MarshalEncode(encoder, r.problem)
	}
	return json.MarshalEncode(encoder, &r.receipt)
}

// Results answers a batch.
type Results struct {
	Results []Result `json:"results"`
}

func (s *server) eventRoutes() {
	send := route{"POST /v1/events", "sendEvent", "Apply, hold or refuse an event", access.UseEvents, 0}
	one := s.operation(send)
	batch := s.operation(route{"POST /v1/events/batch", "sendEvents", "Send up to 1,000 events, which apply in order", access.UseEvents, 0})
	one.SkipValidateBody, batch.SkipValidateBody, batch.MaxBodyBytes = true, true, MaxBatchBytes
	registerBusy(s, send, one, smallBody, s.sendEvent)
	register(s, batch, s.sendEvents)
	s.describeEvents()

	handle(s, route{"GET /v1/events/{id}", "getEvent", "Read an event's present status", access.UseEvents, 0},
		func(ctx context.Context, caller access.Caller, in *Named[id.Event]) (ledger.Receipt, error) {
			return s.Ledger.Event(ctx, caller, in.ID)
		})

	type heldQuery struct {
		Status string `query:"status" enum:"held" default:"held"`
		Paged
	}
	handleList(s, route{"GET /v1/events", "listHeldFacts", "List the facts that wait, oldest first", access.UseEvents, 0},
		func(ctx context.Context, caller access.Caller, _ *heldQuery, at ledger.PageAt) (ledger.Page[ledger.HeldFact], error) {
			return s.Ledger.HeldFacts(ctx, caller, false, at)
		})
	handleList(s, route{"GET /v1/parked", "listParkedFacts", "List the facts that wait for an operator", access.RetryHolds, 0},
		func(ctx context.Context, caller access.Caller, _ *Paged, at ledger.PageAt) (ledger.Page[ledger.HeldFact], error) {
			return s.Ledger.HeldFacts(ctx, caller, true, at)
		})
	handle(s, route{"POST /v1/events/{id}/retry", "retryFact", "Apply a parked fact as it was addressed", access.RetryHolds, 0},
		func(ctx context.Context, caller access.Caller, in *with[id.Event, Justification]) (ledger.Receipt, error) {
			return s.Ledger.Retry(ctx, caller, in.ID, in.Body.Reason)
		})
	handle(s, route{"POST /v1/events/{id}/reroute", "rerouteFact", "Apply a held fact to another account", access.RerouteHolds, 0},
		func(ctx context.Context, caller access.Caller, in *with[id.Event, Reroute]) (ledger.Receipt, error) {
			return s.Ledger.Reroute(ctx, caller, in.ID, in.Body.AccountID, in.Body.Reason)
		})
}

// A Reroute names where a held fact belongs.
type Reroute struct {
	AccountID id.Account `json:"account_id"`
	Justification
}

func parseEvent(text []byte) (*event.Event, error) {
	if err := checkShape(text); err != nil {
		return nil, err
	}
	return event.Parse(text)
}

func (s *server) sendEvent(ctx context.Context, caller access.Caller, in *rawRequest) (*either[ledger.Receipt], error) {
	e, err := parseEvent(in.RawBody)
	if err != nil {
		return nil, err
	}
	outcomes, err := s.Ledger.Send(ctx, caller, e)
	if err != nil {
		return nil, err
	}
	status := http.StatusOK
	if outcomes[0].Receipt.Status == event.Held {
		status = http.StatusAccepted
	}
	return &either[ledger.Receipt]{status, outcomes[0].Receipt}, outcomes[0].Err
}

func (s *server) sendEvents(ctx context.Context, caller access.Caller, in *rawRequest) (*answer[Results], error) {
	texts, err := splitBatch(in.RawBody)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(texts))
	var events []*event.Event
	var places []*Result
	for i, text := range texts {
		if e, err := parseEvent(text); err != nil {
			results[i].problem = problemOf(ctx, err)
		} else {
			events, places = append(events, e), append(places, &results[i])
		}
	}
	outcomes, err := s.Ledger.Send(ctx, caller, events...)
	if err != nil {
		return nil, err
	}
	for i, outcome := range outcomes {
		if ledger.Transient(outcome.Err) || problem.CodeOf(outcome.Err) == problem.Overloaded {
			return nil, outcome.Err // the whole batch is worth sending again, and safe to
		}
		if places[i].receipt = outcome.Receipt; outcome.Err != nil {
			places[i].problem = problemOf(ctx, outcome.Err)
		}
	}
	return &answer[Results]{Results{results}}, nil
}
