package proving

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/words"
)

const (
	// sendersWide is how many messages one server has under way at once.
	sendersWide = 16
	// A message is leased for longer than an attempt can take, so that two servers seldom both send it.
	messageLease             = 2 * delivery.Timeout
	firstBackoff, maxBackoff = 2 * time.Second, 10 * time.Minute

	outboxPause, forgetPause = time.Second, 10 * time.Minute
)

//go:embed words
var files embed.FS

var catalog = words.NewCatalog(files)

// reachable leaves out the contacts that nothing is configured to send to.
func (p *Proofs) reachable(contacts []proof.Contact) []proof.Contact {
	return slices.DeleteFunc(contacts, func(c proof.Contact) bool { return p.Senders[c.Channel] == nil })
}

// verifiedContacts returns those of an account's own that can be reached.
func (p *Proofs) verifiedContacts(tx *ledger.Tx, accountID id.Account) ([]proof.Contact, error) {
	contacts, err := merging.VerifiedContacts(tx, accountID)
	return p.reachable(contacts), err
}

// post words a message and leaves it to be sent, for as long as it is of use. It is in the transaction of
// what it tells of, so neither happens without the other.
func (p *Proofs) post(tx *ledger.Tx, about id.Account, life time.Duration, m delivery.Message, values words.Values) error {
	m.ID, m.Language = rand.Text(), cmp.Or(m.Language, p.Language)
	values["Company"], values["Code"], values["Link"] = p.Company, m.Code, m.Link
	subject, subjectErr := catalog.Say(m.Language, string(m.Kind)+".subject", values)
	text, textErr := catalog.Say(m.Language, string(m.Kind)+"."+string(m.To.Channel), values)
	if p.Company != "" {
		if subject = "[" + p.Company + "] " + subject; m.To.Channel == proof.SMS {
			text = "[" + p.Company + "] " + text
		}
	}
	m.Subject, m.Text = subject, strings.TrimSpace(text)
	plain, err := json.Marshal(m)
	if err := errors.Join(subjectErr, textErr, err); err != nil {
		return err
	}
	tx.Outbox.Put(&store.Message{ID: m.ID, Account: about, Due: tx.Now, Expires: tx.Now.Add(life), Sealed: tx.Vault.Seal(store.MessagePurpose, m.ID, plain)})
	return nil
}

// Run sends messages, and forgets what has expired, until ctx ends. Every server runs it.
func (p *Proofs) Run(ctx context.Context) {
	var sending errgroup.Group
	sending.SetLimit(sendersWide)
	defer func() { _ = sending.Wait() }()
	forget := time.NewTicker(forgetPause)
	defer forget.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-forget.C:
			err = p.ForgetExpired(ctx)
		case <-p.posted:
			err = p.sendDue(ctx, &sending)
		case <-time.After(outboxPause):
			err = p.sendDue(ctx, &sending)
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("the outbox failed, and will be tried again", "error", err)
		}
	}
}

// SendAll makes one attempt at every message that is due, and waits for them.
func (p *Proofs) SendAll(ctx context.Context) error {
	var sending errgroup.Group
	return errors.Join(p.sendDue(ctx, &sending), sending.Wait())
}

// ForgetExpired removes the codes, counts and messages that are past their time.
func (p *Proofs) ForgetExpired(ctx context.Context) error {
	return p.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) error {
		tx.ForgetExpired(tx.Now)
		return nil
	}})[0]
}

func (p *Proofs) sendDue(ctx context.Context, sending *errgroup.Group) error {
	for len(p.Senders) > 0 {
		due, err := ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) ([]*store.Message, error) { return tx.MessagesDue(tx.Now, sendersWide), nil })
		if len(due) == 0 {
			return err
		}
		for _, seen := range due {
			taken, err := p.changeMessage(ctx, seen.ID, take)
			if err != nil {
				return err
			}
			if taken != nil {
				sending.Go(func() error {
					p.send(ctx, taken)
					return nil
				})
			}
		}
	}
	return nil
}

// changeMessage returns a copy of the message, if it is there and change says so.
func (p *Proofs) changeMessage(ctx context.Context, messageID string, change func(*ledger.Tx, *store.Message) bool) (*store.Message, error) {
	return ledger.Write(ctx, p.ledger, func(tx *ledger.Tx) { tx.Outbox.Want(messageID) }, func(tx *ledger.Tx) (*store.Message, error) {
		if m := tx.Outbox.Get(messageID); m != nil && change(tx, m) {
			return new(*m), nil
		}
		return nil, nil
	})
}

func take(tx *ledger.Tx, m *store.Message) bool {
	switch {
	case m.Due > tx.Now:
		return false
	case m.Expires < tx.Now:
		tx.Outbox.Delete(m)
		return false
	}
	m.Due, m.Attempts = tx.Now.Add(messageLease), m.Attempts+1
	tx.Outbox.Put(m)
	return true
}

func (p *Proofs) send(ctx context.Context, taken *store.Message) {
	// A server that is stopping finishes the attempt, since the next would send it twice.
	ctx = context.WithoutCancel(ctx)
	failure := p.attempt(ctx, taken)
	if failure != nil {
		slog.Warn("a message to a customer was not sent", "message", taken.ID, "attempts", taken.Attempts, "error", failure)
	}
	_, _ = p.changeMessage(ctx, taken.ID, func(tx *ledger.Tx, m *store.Message) bool { // if this fails, the lease runs out
		if failure == nil || errors.Is(failure, delivery.ErrUndeliverable) {
			tx.Outbox.Delete(m)
		} else {
			m.Due = tx.Now.Add(min(firstBackoff<<min(m.Attempts-1, 16), maxBackoff))
			tx.Outbox.Put(m)
		}
		return false
	})
}

func (p *Proofs) attempt(ctx context.Context, stored *store.Message) error {
	var m delivery.Message
	plain, err := p.ledger.Vault.Open(store.MessagePurpose, stored.ID, stored.Sealed)
	if err == nil {
		err = json.Unmarshal(plain, &m)
	}
	if err != nil {
		return err
	}
	sender := p.Senders[m.To.Channel]
	if sender == nil {
		return errors.New("this server has no way to send " + string(m.To.Channel))
	}
	ctx, cancel := context.WithTimeout(ctx, delivery.Timeout)
	defer cancel()
	return sender.Send(ctx, m)
}
