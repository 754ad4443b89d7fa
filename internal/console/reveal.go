package console

import (
	"strings"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/web"
)

const revealTime = 5 * time.Minute

// A revelation is one thing whose personal data an operator has asked to see, in one session. Every
// page that then shows it is audited.
type revelation struct{ Session, Scope string }

const revealCookie web.Cookie[revelation] = "console-reveal"

// reveal masks everything again if it is given no scope.
func (v *visit) reveal() error {
	if id.CheckOptional("", strings.TrimPrefix(v.exact("scope"), accountScope)) != nil {
		return errNoPage
	}
	revealCookie.Set(v.Visit, revelation{v.session.Secret, v.exact("scope")}, revealTime)
	return v.Redirect(ownPage(v.Field("back")))
}

// A curtain is what stands before some personal data.
type curtain struct {
	Scope string
	Open  bool
}

const accountScope, auditScope = "account ", "audit"

func (v *visit) curtain(scope string) curtain {
	asked, _ := revealCookie.Get(v.Visit)
	return curtain{scope, asked == revelation{v.session.Secret, scope}}
}
