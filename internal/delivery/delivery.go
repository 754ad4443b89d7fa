// Package delivery sends mail and text messages to customers.
package delivery

import (
	"context"
	"errors"
	"time"

	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/words"
)

// Timeout bounds one attempt.
const Timeout = 20 * time.Second

// ErrUndeliverable marks a failure that no later attempt would mend.
var ErrUndeliverable = errors.New("the message cannot be delivered")

// A Kind says why a message is sent.
type Kind string

// The kinds.
const (
	MergeCode  Kind = "merge_code"
	ClaimCode  Kind = "claim_code"
	Invitation Kind = "invitation"
	Merged     Kind = "merged"
)

// A Message is plain text for one contact.
type Message struct {
	// ID is the same in every attempt.
	ID       string         `json:"id"`
	Kind     Kind           `json:"kind"`
	To       proof.Contact  `json:"to"`
	Language words.Language `json:"language"`
	Subject  string         `json:"subject"`
	Text     string         `json:"text"`
	// The text holds Code or Link. They stand apart too, for gateways that allow only approved templates.
	Code string `json:"code,omitempty"`
	Link string `json:"link,omitempty"`
}

// A Sender serves one channel. Its errors never quote the contact.
type Sender interface {
	Send(context.Context, Message) error
}
