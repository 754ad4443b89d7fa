package outbound

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/onefold/onefold/internal/problem"
)

const (
	secretPrefix = "whsec_"
	// Standard Webhooks asks for keys of 24 to 64 bytes.
	minKeyBytes, newKeyBytes = 24, 32
)

// An Endpoint receives messages that are signed by Standard Webhooks.
type Endpoint struct {
	URL    string `json:"url,omitempty"`
	Secret string `json:"secret,omitempty"`
}

// A Message is the body of a signed call.
type Message[T any] struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      T         `json:"data"`
}

// NewSecret returns a random signing secret.
func NewSecret() string {
	key := make([]byte, newKeyBytes)
	rand.Read(key)
	return secretPrefix + base64.StdEncoding.EncodeToString(key)
}

// Check refuses an endpoint as its flags gave it. The secret may be absent.
func (e Endpoint) Check(privateNetwork bool) error {
	if err := CheckSecret("--secret", e.Secret); err != nil && e.Secret != "" {
		return err
	}
	return CheckURL("--url", e.URL, privateNetwork)
}

// CheckSecret refuses a signing secret, given with the flag.
func CheckSecret(flag, secret string) error {
	if key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, secretPrefix)); err != nil || len(key) < minKeyBytes {
		return problem.Invalid(`%s is not %s and the base64 of %d bytes or more: make one with "openssl rand -base64 32"`, flag, secretPrefix, minKeyBytes)
	}
	return nil
}

// Post sends a message under an ID, signed as of now.
func Post[T any](ctx context.Context, to Endpoint, messageID string, message Message[T]) (Answer, error) {
	return PostAsOf(ctx, to, messageID, message, time.Now())
}

// PostAsOf is Post with the time of the signature given.
func PostAsOf[T any](ctx context.Context, to Endpoint, messageID string, message Message[T], at time.Time) (Answer, error) {
	body, err := json.Marshal(message)
	if err != nil {
		return Answer{}, err
	}
	signer, err := standardwebhooks.NewWebhook(to.Secret)
	if err != nil {
		return Answer{}, err
	}
	signature, err := signer.Sign(messageID, at, body)
	if err != nil {
		return Answer{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.URL, bytes.NewReader(body))
	if err != nil {
		return Answer{}, withoutURL(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standardwebhooks.HeaderWebhookID, messageID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(at.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return Do(request)
}
