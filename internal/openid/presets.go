package openid

import (
	"cmp"

	"golang.org/x/oauth2"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/problem"
)

// Settings are what an admin configures for one provider.
type Settings struct {
	// Name is the provider as login.added names it. The name of a preset needs no issuer.
	Name, Issuer           string
	ClientID, ClientSecret string
	// Scopes are asked for beside openid.
	Scopes []string
	// Apple takes the place of the client secret.
	Apple          *AppleKey
	PrivateNetwork bool
}

// quirks is where a provider departs from the specification.
type quirks struct {
	issuer string
	// freshness is the parameters that ask for a new authentication. A browser can strip them, so
	// only auth_time in the token shows that there was one.
	freshness map[string]string
	authStyle oauth2.AuthStyle
	// With mayOmitNonce, PKCE alone binds the code to the attempt.
	mayOmitNonce, wantsStateBack bool
}

var standard = quirks{freshness: map[string]string{"prompt": "login", "max_age": "0"}}

var presets = map[string]quirks{
	// Google has no prompt=login, and gives auth_time only to verified apps that ask for it.
	"google": {issuer: "https://accounts.google.com", authStyle: oauth2.AuthStyleInParams,
		freshness: map[string]string{"prompt": "select_account", "max_age": "0", "claims": `{"id_token":{"auth_time":{"essential":true}}}`}},
	// Apple authenticates every time.
	"apple": {issuer: apple.IssuerURL, authStyle: oauth2.AuthStyleInParams},
	"kakao": {issuer: "https://kauth.kakao.com", authStyle: oauth2.AuthStyleInParams, freshness: standard.freshness},
	// Naver documents neither a nonce nor auth_time.
	"naver": {issuer: "https://nid.naver.com", authStyle: oauth2.AuthStyleInParams, mayOmitNonce: true, wantsStateBack: true,
		freshness: map[string]string{"auth_type": "reauthenticate", "max_age": "0"}},
}

// New checks the settings, and connects to nothing. issuerFlag is where the issuer is configured.
func New(settings Settings, issuerFlag string) (*Provider, error) {
	known, isPreset := presets[settings.Name]
	if !isPreset {
		known = standard
	}
	if settings.Issuer = cmp.Or(settings.Issuer, known.issuer); settings.Issuer == "" {
		return nil, problem.Invalid("login provider %q is not google, apple, kakao or naver: give its issuer with %s", settings.Name, issuerFlag)
	}
	if err := outbound.CheckURL(issuerFlag, settings.Issuer, settings.PrivateNetwork); err != nil {
		return nil, err
	}
	return &Provider{Settings: settings, quirks: known}, nil
}
