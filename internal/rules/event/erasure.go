package event

import (
	"slices"

	"github.com/go-json-experiment/json"
)

// Erased stands in a record where a keyed hash of personal data was.
const Erased = "erased"

// IsPersonal reports whether events of the type can hold personal data.
func (t Type) IsPersonal() bool {
	return slices.Contains([]Type{LoginAdded, LoginRemoved, OpeningLogin, SanctionImposed}, t)
}

// Anonymous returns the event without its personal data.
func (e *Event) Anonymous() *Event {
	anonymous := *e
	switch data := e.Data.(type) {
	case *Credential:
		anonymous.Data = &Credential{Provider: data.Provider, Subject: Erased}
	case *Imposition:
		anonymous.Data = &Imposition{Name: data.Name, Kind: data.Kind, Until: data.Until}
	}
	return &anonymous
}

// ErasedData returns the event's data as an erased account records it. A resend still matches that.
func (e *Event) ErasedData() string { return e.Canonical(func(string) string { return Erased }) }

// Event returns what a record keeps of its event: keyed hashes stand for the personal data.
func (r *Record) Event() (*Event, error) {
	newData, known := Types[r.Type]
	if !known {
		if newData, known = openingTypes[r.Type]; !known {
			return nil, unknownType()
		}
	}
	e := &Event{ID: r.ID, Type: r.Type, Account: r.Account, Data: newData()}
	return e, json.Unmarshal([]byte(r.Data), e.Data)
}
