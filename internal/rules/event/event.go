// Package event says what an event is, and what is recorded of one.
//
// A fact has already happened, so it is applied or held, and never refused. A decision needs an
// answer now, so it is applied or refused.
package event

import (
	"cmp"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// An Event is a checked request to change an account.
type Event struct {
	ID         id.Event            `json:"id" doc:"Your own ID for the event. Sending it again changes nothing."`
	Type       Type                `json:"type"`
	Account    id.Account          `json:"account_id"`
	Data       Data                `json:"data"`
	OccurredAt *time.Time          `json:"occurred_at,omitzero" doc:"Orders refunds."`
	Generation *account.Generation `json:"generation,omitzero" doc:"If given, it must be the present one."`
}

// A Status says what became of an event.
type Status string

// The statuses of an event.
const (
	Applied Status = "applied"
	Held    Status = "held"
	Refused Status = "refused"
)

// Merging is why a fact is held while its account's assets move. The other reasons are
// problem.UnknownAccount and problem.RetiredAccount.
const Merging problem.Code = "merging"

// A Record is what is kept of every accepted event. It holds no personal data.
type Record struct {
	ID      id.Event
	Account id.Account
	Type    Type
	// Data is canonical, so that a resend can be told from a conflict.
	Data   string
	Status Status
	// Reason says why the event is held or was refused.
	Reason problem.Code
	// Reroute is the ID that an operator put in place of Account, if any.
	Reroute id.Account
	// AppliedTo, Generation and Tick say where and when it was applied.
	AppliedTo  id.Account
	Generation account.Generation
	Tick       tick.Time
	// Previous is the origin's event before this one, if any.
	Previous id.Event
}

// Origin returns the ID that the event counts as addressed to.
func (r *Record) Origin() id.Account { return cmp.Or(r.Reroute, r.Account) }

// Matches reports whether an event with that canonical data repeats the recorded one.
func (r *Record) Matches(e *Event, data string) bool {
	return r.Account == e.Account && r.Type == e.Type && (r.Data == data || e.Type.IsPersonal() && r.Data == e.ErasedData())
}

// MaxAttempts is how often a held fact may fail before it is parked.
const MaxAttempts = 3

// A Hold keeps a fact until it can be applied.
type Hold struct {
	Event id.Event
	// WaitsOn is the ID whose account was not ready.
	WaitsOn id.Account
	// Tick is the time of arrival.
	Tick tick.Time
	// Sealed is the event, encrypted.
	Sealed   []byte
	Attempts int
	// A parked hold waits for an operator, and blocks no other.
	Parked bool
	Error  string
}
