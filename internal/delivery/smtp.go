package delivery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/problem"
)

// noSuchMailbox are the codes that blame the recipient's address. Others of 5.1 blame the sender's,
// which servers often do not say before RCPT either.
var noSuchMailbox = []string{"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10"}

// A Mailer sends mail through one SMTP server, on a connection for each message.
type Mailer struct {
	host    string
	options []mail.Option
	from    *netmail.Address
}

// NewMailer takes smtps://USER:PASSWORD@HOST:465, or smtp://…:587 for STARTTLS. Only on loopback or a
// private network does it do without TLS. It connects to nothing.
func NewMailer(address, from string, privateNetwork bool) (*Mailer, error) {
	server, err := url.Parse(address)
	if err != nil || server.Hostname() == "" || server.Scheme != "smtp" && server.Scheme != "smtps" {
		return nil, problem.Invalid("--smtp-url is not a mail server's: write smtps://USER:PASSWORD@HOST, or smtp://… for STARTTLS, and percent-encode the password")
	}
	m := &Mailer{host: server.Hostname(), options: []mail.Option{mail.WithTimeout(Timeout)}}
	if m.from, err = netmail.ParseAddress(from); err != nil {
		return nil, problem.Invalid(`--mail-from is not an address: write "Example Shop <no-reply@example.com>"`)
	}
	usualPort, auth := "587", []mail.SMTPAuthType{mail.SMTPAuthPlain, mail.SMTPAuthLogin}
	unencrypted := []mail.SMTPAuthType{mail.SMTPAuthPlainNoEnc, mail.SMTPAuthLoginNoEnc}
	switch {
	case server.Scheme == "smtps":
		usualPort, m.options = "465", append(m.options, mail.WithSSL())
	case outbound.IsLoopback(m.host):
		// A relay on this machine seldom has a certificate for its address.
		auth, m.options = unencrypted, append(m.options, mail.WithTLSPolicy(mail.NoTLS))
	case privateNetwork:
		auth, m.options = unencrypted, append(m.options, mail.WithTLSPolicy(mail.TLSOpportunistic))
	}
	port, _ := strconv.Atoi(cmp.Or(server.Port(), usualPort)) // url.Parse has checked it
	m.options = append(m.options, mail.WithPort(port))
	if password, _ := server.User.Password(); server.User != nil {
		m.options = append(m.options, mail.WithUsername(server.User.Username()), mail.WithPassword(password),
			mail.WithOpportunisticSMTPAuth(auth...))
	}
	if _, err := mail.NewClient(m.host, m.options...); err != nil {
		return nil, problem.Invalid("--smtp-url: %v", err)
	}
	return m, nil
}

// Send reports a refusal by its code alone, because servers quote the recipient.
func (m *Mailer) Send(ctx context.Context, message Message) error {
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	letter.FromMailAddress(m.from)
	// What is stored must be one bare address, so that nothing in it can add a recipient or a header.
	if to, err := netmail.ParseAddress(message.To.Address); err == nil && to.Address == message.To.Address {
		letter.ToMailAddress(to)
	} else {
		return fmt.Errorf("%w: the stored address is not one that mail can carry", ErrUndeliverable)
	}
	letter.SetMessageIDWithValue(message.ID + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.Subject(message.Subject)
	letter.SetBodyString(mail.TypeTextPlain, message.Text)

	client, err := mail.NewClient(m.host, m.options...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, letter)
	}
	refusal, refused := errors.AsType[*mail.SendError](err)
	switch {
	case err == nil || letter.IsDelivered():
		return nil
	case !refused:
		return err
	case refusal.Reason == mail.ErrSMTPRcptTo && slices.Contains(noSuchMailbox, refusal.EnhancedStatusCode()):
		return fmt.Errorf("%w: the mail server knows no such mailbox", ErrUndeliverable)
	}
	return fmt.Errorf("the mail server answered %d while %s", refusal.ErrorCode(), refusal.Reason)
}
