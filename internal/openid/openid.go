// Package openid has a person sign in afresh at an OpenID Connect provider, by the authorization code
// flow with PKCE, state and nonce. It learns who signed in, and when.
package openid

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/oauth2"

	"github.com/onefold/onefold/internal/outbound"
)

const (
	callTimeout = 10 * time.Second
	// clockTolerance is how far behind ours the provider's clock may be.
	clockTolerance = time.Minute
)

// ErrDeclined means that the person did not sign in, or came back from another attempt.
var ErrDeclined = errors.New("the sign-in was not completed")

// A Provider is safe for concurrent use. It is asked for its endpoints when it is first needed.
type Provider struct {
	Settings
	quirks
	discovered atomic.Pointer[oidc.Provider]
}

// An Attempt is what the browser must keep, sealed, while it is away at the provider.
type Attempt struct {
	State, Nonce, Verifier string
	Began                  time.Time
}

// An Identity is who signed in. The subject means something only at its issuer.
type Identity struct {
	Subject string
	// Fresh says that the provider authenticated the person during this attempt, and did not
	// merely remember them.
	Fresh bool
	// Claims is the ID token's payload.
	Claims jsontext.Value
}

// Begin returns the address to send the browser to.
func (p *Provider) Begin(ctx context.Context, callback string) (address string, _ Attempt, _ error) {
	ctx, cancel := calling(ctx)
	defer cancel()
	client, _, err := p.client(ctx, callback)
	if err != nil {
		return "", Attempt{}, err
	}
	a := Attempt{State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier(), Began: time.Now()}
	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(a.Verifier), oidc.Nonce(a.Nonce)}
	for name, value := range p.freshness {
		options = append(options, oauth2.SetAuthURLParam(name, value))
	}
	return client.AuthCodeURL(a.State, options...), a, nil
}

// Finish checks the answer that the browser brought back in the callback's query.
func (p *Provider) Finish(ctx context.Context, callback string, a Attempt, answer url.Values) (Identity, error) {
	if !same(answer.Get("state"), a.State) || answer.Get("code") == "" || answer.Has("iss") && answer.Get("iss") != p.Issuer {
		return Identity{}, ErrDeclined
	}
	ctx, cancel := calling(ctx)
	defer cancel()
	client, provider, err := p.client(ctx, callback)
	if err != nil {
		return Identity{}, err
	}
	options := []oauth2.AuthCodeOption{oauth2.VerifierOption(a.Verifier)}
	if p.wantsStateBack {
		options = append(options, oauth2.SetAuthURLParam("state", a.State))
	}
	tokens, err := client.Exchange(ctx, answer.Get("code"), options...)
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The rest of the answer could hold anything.
		return Identity{}, fmt.Errorf("login provider %s refused the code with status %d, %.40q", p.Name, refusal.Response.StatusCode, refusal.ErrorCode)
	} else if err != nil {
		return Identity{}, fmt.Errorf("login provider %s: %w", p.Name, err)
	}
	signed, _ := tokens.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	if err != nil {
		return Identity{}, fmt.Errorf("login provider %s: %w", p.Name, err)
	}
	return p.identity(token, a)
}

func (p *Provider) identity(token *oidc.IDToken, a Attempt) (Identity, error) {
	var times struct {
		Authenticated float64 `json:"auth_time"`
	}
	_ = token.Claims(&times) // a time that cannot be read shows no freshness
	who := Identity{Subject: token.Subject, Fresh: time.Unix(int64(times.Authenticated), 0).After(a.Began.Add(-clockTolerance))}
	if who.Subject == "" || !same(token.Nonce, a.Nonce) && (token.Nonce != "" || !p.mayOmitNonce) {
		return Identity{}, fmt.Errorf("login provider %s gave a token with no subject, or for another attempt", p.Name)
	}
	return who, token.Claims(&who.Claims)
}

func (p *Provider) client(ctx context.Context, callback string) (*oauth2.Config, *oidc.Provider, error) {
	provider, err := p.discover(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("login provider %s: %w", p.Name, err)
	}
	client := &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, RedirectURL: callback,
		Endpoint: provider.Endpoint(), Scopes: slices.Concat([]string{oidc.ScopeOpenID}, p.Scopes),
	}
	client.Endpoint.AuthStyle = p.authStyle
	if p.Apple != nil {
		// With any scope, Apple answers by a POST from its own site, which brings no cookies.
		client.Scopes = nil
		client.ClientSecret, err = p.Apple.secret(p.ClientID, p.Issuer)
	}
	return client, provider, err
}

func (p *Provider) discover(ctx context.Context) (*oidc.Provider, error) {
	if known := p.discovered.Load(); known != nil {
		return known, nil
	}
	if p.Issuer == apple.IssuerURL {
		p.discovered.CompareAndSwap(nil, apple.NewProvider(ctx))
		return p.discovered.Load(), nil
	}
	provider, err := oidc.NewProvider(ctx, p.Issuer)
	if err != nil {
		return nil, err
	}
	var keys struct {
		URL string `json:"jwks_uri"`
	}
	if err := errors.Join(provider.Claims(&keys),
		outbound.CheckURL("its jwks_uri", keys.URL, p.PrivateNetwork),
		outbound.CheckURL("its authorization_endpoint", provider.Endpoint().AuthURL, p.PrivateNetwork),
		outbound.CheckURL("its token_endpoint", provider.Endpoint().TokenURL, p.PrivateNetwork),
	); err != nil {
		return nil, errors.New(err.Error()) // the provider's fault, and not the caller's
	}
	p.discovered.Store(provider)
	return provider, nil
}

func calling(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(oidc.ClientContext(ctx, outbound.Client(callTimeout)), callTimeout)
}

func same(given, expected string) bool {
	return expected != "" && subtle.ConstantTimeCompare([]byte(given), []byte(expected)) == 1
}
