package delivery

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/words"
)

// A Gateway is the company's own way to send text messages. It is called with a signed webhook.
type Gateway outbound.Endpoint

// NewGateway checks the address and the secret, and connects to nothing.
func NewGateway(address, secret string, privateNetwork bool) (Gateway, error) {
	return Gateway{URL: address, Secret: secret}, cmp.Or(outbound.CheckURL("--sms-url", address, privateNetwork), outbound.CheckSecret("--sms-secret", secret))
}

// A Text is what a gateway is asked to send.
type Text struct {
	To       string         `json:"to"`
	Text     string         `json:"text"`
	Kind     Kind           `json:"kind"`
	Language words.Language `json:"language"`
	Code     string         `json:"code,omitempty"`
	Link     string         `json:"link,omitempty"`
}

// Send takes a 422 to mean that the number cannot be reached. Any other failure may pass.
func (g Gateway) Send(ctx context.Context, m Message) error {
	text := Text{m.To.Address, m.Text, m.Kind, m.Language, m.Code, m.Link}
	answer, err := outbound.Post(ctx, outbound.Endpoint(g), "msg_"+m.ID, outbound.Message[Text]{Type: "sms.send", Timestamp: time.Now().UTC(), Data: text})
	switch {
	case err != nil || answer.Status/100 == 2:
		return err
	case answer.Status == http.StatusUnprocessableEntity:
		return errors.Join(ErrUndeliverable, answer.Unexpected())
	}
	return answer.Unexpected()
}
