// Package openidtest runs a real OpenID Connect provider for a test: zitadel's, in process.
package openidtest

import (
	"context"
	"log/slog"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/zitadel/oidc/v3/example/server/exampleop"
	"github.com/zitadel/oidc/v3/example/server/storage"
	"github.com/zitadel/oidc/v3/pkg/oidc"
	"github.com/zitadel/oidc/v3/pkg/op"

	"github.com/onefold/onefold/internal/openid"
)

// Password signs anyone in. The form's fields are labelled "Username:" and "Password:", and its
// button is "Login". The username becomes the subject.
const Password = "correct horse"

// A Provider knows one client.
type Provider struct {
	// Settings lack only a name.
	Settings openid.Settings

	mu sync.Mutex
	// age is how long ago the tokens say that the person was authenticated.
	age    time.Duration
	claims map[string]func(*oidc.UserInfo)
}

// Start runs a provider whose client may be called back at the given addresses.
func Start(t testing.TB, callbacks ...string) *Provider {
	t.Helper()
	server := httptest.NewUnstartedServer(nil)
	p := &Provider{claims: map[string]func(*oidc.UserInfo){}, Settings: openid.Settings{
		Issuer: "http://" + server.Listener.Addr().String(), ClientID: "onefold", ClientSecret: "client secret",
	}}
	clients := map[string]*storage.Client{"onefold": storage.WebClient("onefold", p.Settings.ClientSecret, callbacks...)}
	server.Config.Handler = exampleop.SetupServer(p.Settings.Issuer, adjusted{storage.NewStorageWithClients(anyone{}, clients), p}, nil, false)
	slog.SetLogLoggerLevel(slog.LevelWarn) // it logs every request
	server.Start()
	t.Cleanup(server.Close)
	return p
}

// Remember makes the provider act as if it had let people in on a session of that age.
func (p *Provider) Remember(age time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.age = age
}

// Describe adds claims to a subject's ID tokens.
func (p *Provider) Describe(subject string, add func(*oidc.UserInfo)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.claims[subject] = add
}

type anyone struct{}

func (anyone) ExampleClientID() string                       { return "service" }
func (a anyone) GetUserByUsername(name string) *storage.User { return a.GetUserByID(name) }
func (anyone) GetUserByID(id string) *storage.User {
	return &storage.User{ID: id, Username: id, Password: Password}
}

type adjusted struct {
	*storage.Storage
	provider *Provider
}

type remembered struct {
	op.AuthRequest
	age time.Duration
}

func (r remembered) GetAuthTime() time.Time { return r.AuthRequest.GetAuthTime().Add(-r.age) }

func (a adjusted) AuthRequestByCode(ctx context.Context, code string) (op.AuthRequest, error) {
	a.provider.mu.Lock()
	defer a.provider.mu.Unlock()
	request, err := a.Storage.AuthRequestByCode(ctx, code)
	if err != nil || a.provider.age == 0 {
		return request, err
	}
	return remembered{request, a.provider.age}, nil
}

func (a adjusted) SetUserinfoFromRequest(ctx context.Context, info *oidc.UserInfo, request op.IDTokenRequest, scopes []string) error {
	a.provider.mu.Lock()
	defer a.provider.mu.Unlock()
	err := a.Storage.SetUserinfoFromRequest(ctx, info, request, scopes)
	if add := a.provider.claims[request.GetSubject()]; add != nil {
		add(info)
	}
	return err
}
