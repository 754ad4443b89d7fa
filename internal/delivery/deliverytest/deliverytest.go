// Package deliverytest runs a real SMTP server and a gateway for text messages, and keeps what they are sent.
package deliverytest

import (
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/rules/proof"
)

// From is whom the mail is from.
const From = "Example Shop <no-reply@example.com>"

var code, link = regexp.MustCompile(`\b\d{6}\b`), regexp.MustCompile(`https?://\S+`)

// A Received is a message as its reader sees it.
type Received struct{ To, Subject, Text string }

// Code returns the code in the message.
func (r Received) Code() string { return code.FindString(r.Text) }

// Link returns the link in the message.
func (r Received) Link() string { return link.FindString(r.Text) }

// An Office is both servers. Mail needs a login, and a text message a signature.
type Office struct {
	SMTPURL, SMSURL, SMSSecret string

	t        testing.TB
	mu       sync.Mutex
	received []Received
	refusal  *smtp.SMTPError
}

// Start runs the servers until the test ends.
func Start(t testing.TB) *Office {
	t.Helper()
	o := &Office{t: t, SMSSecret: outbound.NewSecret()}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{Office: o}, nil }))
	server.AllowInsecureAuth = true
	go func() { _ = server.Serve(listener) }()
	gateway := httptest.NewServer(http.HandlerFunc(o.text))
	t.Cleanup(func() {
		gateway.Close()
		_ = server.Close()
	})
	o.SMTPURL, o.SMSURL = "smtp://shop:p%40ss@"+listener.Addr().String(), gateway.URL
	return o
}

// Senders returns onefold's own, pointed at the servers.
func (o *Office) Senders() map[proof.Channel]delivery.Sender {
	o.t.Helper()
	mailer, mailErr := delivery.NewMailer(o.SMTPURL, From, false)
	gateway, gatewayErr := delivery.NewGateway(o.SMSURL, o.SMSSecret, false)
	if err := errors.Join(mailErr, gatewayErr); err != nil {
		o.t.Fatal(err)
	}
	return map[proof.Channel]delivery.Sender{proof.Email: mailer, proof.SMS: gateway}
}

// Refuse makes the mail server refuse every recipient, or none if it is given nil.
func (o *Office) Refuse(refusal *smtp.SMTPError) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.refusal = refusal
}

// To returns what a mailbox or phone has received, oldest first, or everything for "".
func (o *Office) To(address string) []Received {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(o.received), func(r Received) bool { return address != "" && r.To != address })
}

func (o *Office) keep(r Received) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.received = append(o.received, r)
}

func (o *Office) text(w http.ResponseWriter, r *http.Request) {
	body, readErr := io.ReadAll(r.Body)
	verifier, err := standardwebhooks.NewWebhook(o.SMSSecret)
	var message outbound.Message[delivery.Text]
	if err = errors.Join(readErr, err, verifier.Verify(body, r.Header), json.Unmarshal(body, &message)); err != nil {
		o.t.Errorf("the gateway got a bad call: %v", err)
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	o.keep(Received{To: message.Data.To, Text: message.Data.Text})
}

type session struct {
	*Office
	signedIn bool
	to       []string
}

func (s *session) Reset()                   { s.to = nil }
func (s *session) Logout() error            { return nil }
func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.signedIn = user == "shop" && password == "p@ss"
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.refusal != nil {
		return s.refusal
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	subject, subjectErr := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	text, textErr := io.ReadAll(quotedprintable.NewReader(message.Body))
	for _, to := range s.to {
		s.keep(Received{to, subject, string(text)})
	}
	return errors.Join(subjectErr, textErr)
}
