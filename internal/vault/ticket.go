package vault

import (
	"encoding/base64"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
)

// Why a ticket is refused.
var (
	ErrBadTicket     = errors.New("the ticket was not issued here")
	ErrExpiredTicket = errors.New("the ticket has expired")
)

// A Ticket is a purpose for which a T is handed out, to be handed back: in a link or a cookie. Its
// bearer can neither read nor change it, and nothing is stored.
type Ticket[T any] Purpose

type ticket[T any] struct {
	Value   T     `json:"v"`
	Expires int64 `json:"e"`
}

// Issue returns the value as text that is safe in a path or a cookie. Its strings must be UTF-8.
func (t Ticket[T]) Issue(v *Vault, value T, expires time.Time) string {
	plain, err := json.Marshal(ticket[T]{value, expires.Unix()})
	if err != nil {
		panic(err)
	}
	return base64.RawURLEncoding.EncodeToString(v.Seal(Purpose(t), "", plain))
}

// Redeem reverses Issue.
func (t Ticket[T]) Redeem(v *Vault, text string, now time.Time) (none T, _ error) {
	sealed, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil {
		return none, ErrBadTicket
	}
	var opened ticket[T]
	if plain, err := v.Open(Purpose(t), "", sealed); err != nil || json.Unmarshal(plain, &opened) != nil {
		return none, ErrBadTicket
	}
	if now.Unix() > opened.Expires {
		return none, ErrExpiredTicket
	}
	return opened.Value, nil
}
