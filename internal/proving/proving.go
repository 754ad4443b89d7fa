// Package proving is what customers do for themselves: prove the accounts of a merge, claim a legacy
// account, and say that a merge was not their doing. It also has the cases in which an operator helps.
//
// A link grants nothing but the right to try. What is proven counts only in the browser that proved it.
package proving

import (
	"context"
	"errors"
	"net/url"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/vault"
	"github.com/onefold/onefold/internal/words"
)

var (
	errNoURL = problem.New(problem.NotConfigured, "onefold does not know where browsers reach it: start it with --public-url")
	// ErrBadLink and ErrOldLink refuse the ticket in a link.
	ErrBadLink = problem.New(problem.NotFound, "the link is not one that onefold gave out: check that it was copied whole")
	ErrOldLink = problem.New(problem.LinkExpired, "the link has expired or was used: ask for a new one")
)

// Settings are what an admin configures. With none, customers can prove only a legacy password.
type Settings struct {
	// URL is where browsers reach the pages.
	URL     string
	Company string
	// Language is for messages to a customer whose own is not known.
	Language  words.Language
	Senders   map[proof.Channel]delivery.Sender
	Providers []*openid.Provider
	// Returns are the company's sites that a page may lead back to. The first is the usual one.
	Returns []*url.URL
}

// Proofs is safe for concurrent use once it is configured.
type Proofs struct {
	Settings

	ledger *ledger.Ledger
	merges *merging.Merges
	links  *linking.Links
	// posted tells the postman that there is a message.
	posted chan struct{}
	// hashing keeps password checks, which are slow by design, from taking every core.
	hashing *semaphore.Weighted
}

// New returns the proofs of a ledger. From then on, a merge that is confirmed tells its accounts' contacts.
func New(l *ledger.Ledger, merges *merging.Merges, links *linking.Links) *Proofs {
	p := &Proofs{
		Settings: Settings{Language: words.English}, ledger: l, merges: merges, links: links,
		posted: make(chan struct{}, 1), hashing: semaphore.NewWeighted(int64(min(max(runtime.GOMAXPROCS(0)/2, 1), 4))),
	}
	merges.OnReserve = p.tellOfMerge
	return p
}

// Provider returns the one that a login names, or nil.
func (p *Proofs) Provider(name logins.Provider) *openid.Provider {
	at := slices.IndexFunc(p.Providers, func(known *openid.Provider) bool { return known.Name == string(name) })
	if at < 0 {
		return nil
	}
	return p.Providers[at]
}

// checkReturn refuses an address that is not on one of the company's sites, under its path.
func (p *Proofs) checkReturn(address string) error {
	asked, err := url.Parse(address)
	if address == "" || err == nil && len(address) <= 1000 && asked.User == nil && !strings.Contains(address, `\`) &&
		slices.ContainsFunc(p.Returns, func(site *url.URL) bool {
			return asked.Scheme == site.Scheme && asked.Host == site.Host &&
				strings.HasPrefix(path.Clean("/"+asked.Path)+"/", strings.TrimSuffix(site.Path, "/")+"/")
		}) {
		return nil
	}
	return problem.Invalid("return_url is not under any --return-url: configure it there, or leave it out")
}

func redeem[T any](p *Proofs, ticket vault.Ticket[T], text string) (T, error) {
	value, err := ticket.Redeem(p.ledger.Vault, text, p.ledger.Now().UTC())
	switch {
	case errors.Is(err, vault.ErrExpiredTicket):
		return value, ErrOldLink
	case err != nil:
		return value, ErrBadLink
	}
	return value, nil
}

// write authorizes work and commits it. A refusal that it returns as its verdict is committed too,
// because a wrong guess must count.
func write[T any](ctx context.Context, p *Proofs, caller access.Caller, permission access.Permission, work func(*ledger.Tx) (T, error)) (result T, err error) {
	if err := caller.May(permission); err != nil {
		return result, err
	}
	var refusal error
	err = p.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) (err error) {
		result, err = work(tx)
		if counted, ok := errors.AsType[verdict](err); ok {
			refusal = counted.error
			return nil
		}
		refusal = nil
		return err
	}})[0]
	if err != nil {
		return result, err
	}
	select {
	case p.posted <- struct{}{}:
	default:
	}
	return result, refusal
}

// A verdict is a refusal that leaves the transaction's changes standing.
type verdict struct{ error }
