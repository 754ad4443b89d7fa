package delivery

import (
	"errors"
	"io"
	"net"
	"testing"

	"github.com/emersion/go-smtp"

	"github.com/onefold/onefold/internal/rules/proof"
)

// A refuser turns every recipient away with one code.
type refuser smtp.EnhancedCode

func (r refuser) NewSession(*smtp.Conn) (smtp.Session, error) { return r, nil }
func (refuser) Mail(string, *smtp.MailOptions) error          { return nil }
func (refuser) Data(io.Reader) error                          { return nil }
func (refuser) Logout() error                                 { return nil }
func (refuser) Reset()                                        {}

func (r refuser) Rcpt(string, *smtp.RcptOptions) error {
	return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode(r), Message: "rejected"}
}

func TestOnlyABadRecipientIsGivenUp(t *testing.T) {
	for code, final := range map[refuser]bool{{5, 1, 1}: true, {5, 1, 8}: false, {5, 7, 1}: false} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		server := smtp.NewServer(code)
		go func() { _ = server.Serve(listener) }()
		defer server.Close()
		mailer, err := NewMailer("smtp://"+listener.Addr().String(), "shop@shop.example", false)
		if err != nil {
			t.Fatal(err)
		}
		err = mailer.Send(t.Context(), Message{ID: "1", To: proof.Contact{Address: "a@x.example"}, Subject: "s", Text: "t"})
		if err == nil || errors.Is(err, ErrUndeliverable) != final {
			t.Errorf("after %v: %v", code, err)
		}
	}
}
