package event

import (
	"reflect"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
)

// Parse reads and checks one event. It refuses unknown and repeated fields, so a misspelt expiry
// cannot pass.
func Parse(text []byte) (*Event, error) { return parse(text, nil) }

// ParseHeld is Parse for a fact that was accepted, and so may be an opening one.
func ParseHeld(text []byte) (*Event, error) { return parse(text, openingTypes) }

func parse(text []byte, moreTypes map[Type]func() Data) (*Event, error) {
	var envelope struct {
		ID         id.Event            `json:"id"`
		Type       Type                `json:"type"`
		Account    id.Account          `json:"account_id"`
		Data       jsontext.Value      `json:"data"`
		OccurredAt *time.Time          `json:"occurred_at"`
		Generation *account.Generation `json:"generation"`
	}
	if err := problem.DecodeJSON("", text, &envelope); err != nil {
		return nil, err
	}
	newData, known := Types[envelope.Type]
	if !known {
		if newData, known = moreTypes[envelope.Type]; !known {
			return nil, unknownType()
		}
	}
	if len(envelope.Data) == 0 {
		return nil, problem.Invalid("data is missing: give the fields of %s", envelope.Type)
	}
	e := &Event{envelope.ID, envelope.Type, envelope.Account, newData(), envelope.OccurredAt, envelope.Generation}
	if err := problem.DecodeJSON("data", envelope.Data, e.Data); err != nil {
		return nil, err
	}
	return e, e.Normalize()
}

// JSON returns text that ParseHeld reads back.
func (e *Event) JSON() []byte { return encode(e) }

// Canonical returns the event's data in one spelling, with conceal's result in place of each piece
// of personal data.
func (e *Event) Canonical(conceal func(string) string) string {
	data := e.Data
	switch plain := data.(type) {
	case *Credential:
		concealed := *plain
		concealed.Subject = logins.Subject(conceal(string(plain.Subject)))
		data = &concealed
	case *Imposition:
		concealed := *plain
		concealed.Reason = conceal(plain.Reason)
		data = &concealed
	}
	return string(encode(data))
}

func encode[T any](value T) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic("event: a checked " + reflect.TypeOf(value).String() + " does not encode")
	}
	return encoded
}
