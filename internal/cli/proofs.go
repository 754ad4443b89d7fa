package cli

import (
	"maps"
	"net/url"
	"os"
	"slices"

	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/web"
)

// proofFlags say how customers can prove an account.
type proofFlags struct {
	SMTPURL   string `name:"smtp-url" group:"Proofs" and:"mail" placeholder:"URL" help:"The mail server: smtps://USER:PASSWORD@HOST, or smtp://… for STARTTLS."`
	MailFrom  string `group:"Proofs" and:"mail" placeholder:"ADDRESS" help:"Whom mail is from."`
	SMSURL    string `name:"sms-url" group:"Proofs" and:"sms" placeholder:"URL" help:"Your gateway for text messages, which is sent signed webhooks."`
	SMSSecret string `name:"sms-secret" group:"Proofs" and:"sms" placeholder:"whsec_…" help:"What they are signed with."`

	LoginClient map[string]string `group:"Proofs" placeholder:"PROVIDER=ID" help:"The client ID at a login provider: google, apple, kakao, naver, or one with an issuer."`
	LoginSecret map[string]string `group:"Proofs" placeholder:"PROVIDER=SECRET" help:"Its client secret."`
	LoginIssuer map[string]string `group:"Proofs" placeholder:"PROVIDER=URL" help:"Its OpenID Connect issuer, if it has no preset."`
	AppleTeam   string            `group:"Proofs" and:"apple" placeholder:"ID" help:"For apple, in place of a secret: the team,"`
	AppleKeyID  string            `name:"apple-key-id" group:"Proofs" and:"apple" placeholder:"ID" help:"its key's ID,"`
	AppleKey    string            `group:"Proofs" and:"apple" type:"existingfile" placeholder:"PATH" help:"and the key's .p8 file."`

	ReturnURL []string `name:"return-url" group:"Pages" placeholder:"URL" help:"The company's sites, to which pages may lead back. The first is the usual one."`
}

func (f *proofFlags) proofs(site web.Settings, urlGiven, privateNetwork bool) (s proving.Settings, err error) {
	s = proving.Settings{URL: site.URL, Company: site.Company, Language: site.Language}
	if s.Senders, err = f.senders(privateNetwork); err != nil {
		return s, err
	}
	if s.Providers, err = f.providers(privateNetwork); err != nil {
		return s, err
	}
	// Messages that leave this machine must not link to its loopback by accident.
	if s.URL == "" && len(s.Senders)+len(s.Providers) > 0 || !urlGiven && onLoopback(s.URL) && !onLoopback(f.SMTPURL, f.SMSURL) {
		return s, problem.Invalid("messages and sign-ins lead to the pages, whose address is not known: give --public-url")
	}
	for _, address := range f.ReturnURL {
		if err := outbound.CheckURL("--return-url", address, privateNetwork); err != nil {
			return s, err
		}
		parsed, _ := url.Parse(address) // it has just been checked
		s.Returns = append(s.Returns, parsed)
	}
	return s, nil
}

func onLoopback(addresses ...string) bool {
	return !slices.ContainsFunc(addresses, func(address string) bool {
		parsed, err := url.Parse(address)
		return address != "" && (err != nil || !outbound.IsLoopback(parsed.Hostname()))
	})
}

func (f *proofFlags) senders(privateNetwork bool) (senders map[proof.Channel]delivery.Sender, err error) {
	senders = map[proof.Channel]delivery.Sender{}
	if f.SMTPURL != "" {
		if senders[proof.Email], err = delivery.NewMailer(f.SMTPURL, f.MailFrom, privateNetwork); err != nil {
			return nil, err
		}
	}
	if f.SMSURL != "" {
		senders[proof.SMS], err = delivery.NewGateway(f.SMSURL, f.SMSSecret, privateNetwork)
	}
	return senders, err
}

func (f *proofFlags) providers(privateNetwork bool) (providers []*openid.Provider, _ error) {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(f.LoginSecret)), slices.Sorted(maps.Keys(f.LoginIssuer))) {
		if f.LoginClient[name] == "" {
			return nil, problem.Invalid("login provider %q has no client: add --login-client %[1]s=ID", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.LoginClient)) {
		settings := openid.Settings{Name: name, Issuer: f.LoginIssuer[name], ClientID: f.LoginClient[name], ClientSecret: f.LoginSecret[name], PrivateNetwork: privateNetwork}
		if name == "apple" && settings.ClientSecret == "" {
			p8, err := os.ReadFile(f.AppleKey)
			if err == nil {
				settings.Apple, err = openid.NewAppleKey(f.AppleTeam, f.AppleKeyID, p8)
			}
			if err != nil {
				return nil, problem.Invalid("--apple-key cannot be used (%v): give the .p8 file that Apple issued, with --apple-team and --apple-key-id", err)
			}
		}
		provider, err := openid.New(settings, "--login-issuer "+name+"=URL")
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(providers, func(p *openid.Provider) bool { return p.Issuer == provider.Issuer }); at >= 0 {
			return nil, problem.Invalid("login providers %q and %q have one issuer, so one person could pass for two: keep one", providers[at].Name, name)
		}
		providers = append(providers, provider)
	}
	return providers, nil
}
