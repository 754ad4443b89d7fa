package cli

import (
	pages "github.com/onefold/onefold/internal/console"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/problem"
)

// consoleFlags let operators sign in through the company's provider. Personal keys need no flag.
type consoleFlags struct {
	ConsoleIssuer       string      `group:"Console" placeholder:"URL" help:"The issuer of the company's OpenID Connect provider. Register PUBLIC-URL/console/sign-in/callback there."`
	ConsoleClientID     string      `name:"console-client-id" group:"Console" placeholder:"ID" help:"onefold's client ID there."`
	ConsoleClientSecret string      `group:"Console" placeholder:"SECRET" help:"Its secret. Prefer the environment variable."`
	ConsoleScopes       []string    `group:"Console" default:"profile" help:"Scopes to ask for beside openid (${default})."`
	ConsoleGroupsClaim  string      `group:"Console" default:"groups" placeholder:"CLAIM" help:"The claim of an ID token that lists groups (${default})."`
	ConsoleAdmins       []pages.Tie `group:"Console" sep:";" placeholder:"group:NAME" help:"Who is an admin: group:NAME or subject:ID, parted by semicolons."`
	ConsoleSupport      []pages.Tie `group:"Console" sep:";" placeholder:"group:NAME" help:"Who has the role support."`
	ConsoleAuditors     []pages.Tie `group:"Console" sep:";" placeholder:"group:NAME" help:"Who is an auditor."`
}

func (f *consoleFlags) operators(publicURL string, privateNetwork bool) (s pages.Settings, err error) {
	s.Staff = pages.Staff{GroupsClaim: f.ConsoleGroupsClaim, Admins: f.ConsoleAdmins, Support: f.ConsoleSupport, Auditor: f.ConsoleAuditors}
	switch staffed := len(f.ConsoleAdmins)+len(f.ConsoleSupport)+len(f.ConsoleAuditors) > 0; {
	case f.ConsoleIssuer == "" && f.ConsoleClientID == "" && !staffed:
		return s, nil
	case f.ConsoleIssuer == "" || f.ConsoleClientID == "":
		return s, problem.Invalid("the console's provider is half configured: give both --console-issuer and --console-client-id")
	case !staffed:
		return s, problem.Invalid("nobody could sign in through --console-issuer: give roles with --console-admins, --console-support or --console-auditors")
	case publicURL == "":
		return s, problem.Invalid("--console-issuer must know where to send people back to: set --public-url")
	}
	s.Provider, err = openid.New(openid.Settings{
		Name: "console", Issuer: f.ConsoleIssuer, ClientID: f.ConsoleClientID, ClientSecret: f.ConsoleClientSecret,
		Scopes: f.ConsoleScopes, PrivateNetwork: privateNetwork,
	}, "--console-issuer")
	return s, err
}
