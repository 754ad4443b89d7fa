package merge

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/rules/tick"
)

// maxWarnings bounds a preview. Further ones are counted, and still make it stale.
const maxWarnings = 1000

// A Notice is something that a customer must know before confirming.
type Notice struct {
	Code    string `json:"code"`
	Subject string `json:"subject,omitempty" doc:"The account, merge, provider, code, wallet or sanction that it is about."`
	Message string `json:"message"`
	// Cause tells a page which words to use, where one code has several.
	Cause string `json:"-"`
}

// Notices collects a preview's blockers and warnings.
type Notices struct {
	Blockers, Warnings []Notice
	// Digest covers what the customer agrees to. It leaves out amounts, which ordinary earning and
	// spending change.
	Digest   [sha256.Size]byte
	warnings int
}

func (n *Notices) agree(terms ...string) {
	n.Digest = sha256.Sum256(fmt.Appendf(n.Digest[:], "%q", terms))
}

func (n *Notices) block(code, subject, format string, args ...any) {
	n.agree(code, subject)
	n.Blockers = append(n.Blockers, Notice{Code: code, Subject: subject, Message: fmt.Sprintf(format, args...)})
}

func (n *Notices) warn(code, subject, format string, args ...any) {
	n.agree(code, subject)
	if n.warnings++; n.warnings <= maxWarnings {
		n.Warnings = append(n.Warnings, Notice{Code: code, Subject: subject, Message: fmt.Sprintf(format, args...)})
		return
	}
	n.Warnings = append(n.Warnings[:maxWarnings], Notice{Code: "more", Message: fmt.Sprintf("%d more warnings are not listed.", n.warnings-maxWarnings)})
}

// because gives the warning that was just added its cause.
func (n *Notices) because(cause string) { n.Warnings[len(n.Warnings)-1].Cause = cause }

// Accounts notes what follows from the two accounts, the choices, and their unreconciled merges.
func (n *Notices) Accounts(m *Merge, source, target *account.Account, unreconciled []id.Merge) {
	n.agree(string(m.ID), string(m.Source), string(m.Target), fmt.Sprint(source.Generation, target.Generation), fmt.Sprintf("%q", m.Choices))
	for _, a := range []*account.Account{source, target} {
		if a.Frozen {
			n.block("frozen", string(a.ID), "Account %q is frozen. Support must unfreeze it first.", a.ID)
		}
		for _, total := range a.Wallets {
			if total.Debt > 0 {
				n.agree(string(a.ID))
				n.warn("debt", string(total.Wallet), "Account %q owes %d in wallet %q. The merged account pays that.", a.ID, total.Debt, total.Wallet)
			}
		}
	}
	for _, open := range unreconciled {
		n.block("open_adjustment", string(open), "Merge %q left an open adjustment. Support must reconcile it first.", open)
	}
	if len(source.OldIDs)+len(target.OldIDs)+2 > account.MaxMembers {
		n.block("too_many_accounts", "", "A merged account can have at most %d IDs.", account.MaxMembers)
	}
	for _, asset := range m.Choices.LeaveBehind {
		n.warn("left_behind", string(asset), "The %s of account %q stay behind, out of use unless the merge is undone.", asset, m.Source)
	}
}

// Sanction notes a sanction of either account.
func (n *Notices) Sanction(on id.Account, s restrictions.Standing) {
	if s.Active {
		n.agree(string(on), string(s.Kind), fmt.Sprint(s.Until))
		n.warn("sanction", string(s.Name), "Account %q is under sanction %q (%s). It will bind the merged account.", on, s.Name, s.Kind)
	}
}

// Coupon notes one code, given both accounts' rows for it. A coupon is lost if the merged account
// can redeem it fewer times than the two could.
func (n *Notices) Coupon(m *Merge, source *account.Account, rows []*restrictions.Coupon, now tick.Time) {
	sides := map[id.Account][]*restrictions.Coupon{}
	for _, row := range rows {
		side := m.Target
		if row.Origin == source.ID || slices.Contains(source.OldIDs, row.Origin) {
			side = m.Source
		}
		sides[side] = append(sides[side], row)
	}
	status := func(rows []*restrictions.Coupon, owners ...id.Account) restrictions.CouponStatus {
		folded, _ := restrictions.FoldCoupons(rows, func(owner id.Account) bool { return slices.Contains(owners, owner) }, now)
		return folded
	}
	inSource := status(sides[m.Source], m.Source) == restrictions.Available
	inTarget := status(sides[m.Target], m.Target) == restrictions.Available
	switch code := rows[0].Code; {
	case (inSource || inTarget) && status(rows) == restrictions.Used:
		n.agree("used")
		n.warn("coupon_lost", string(code), "Coupon %q was used on one account, so it will count as used.", code)
		n.because("used")
	case inSource && m.Choices.Leaves(Coupons):
		n.warn("coupon_lost", string(code), "Coupon %q stays behind on account %q.", code, m.Source)
		n.because("left")
	case inSource && inTarget:
		n.warn("coupon_lost", string(code), "Both accounts have coupon %q. The merged account can use it once.", code)
		n.because("twice")
	}
}

// Logins notes conflicts, every login that stops working, and every one that will open the account.
func (n *Notices) Logins(plan logins.Plan) {
	for _, provider := range plan.Undecided {
		n.block("login_conflict", string(provider), "Both accounts have a %s login. Choose source, target or both for it.", provider)
	}
	lost, kept := false, false
	for _, login := range plan.Outcomes {
		n.agree(string(login.Fingerprint), string(login.After))
		switch {
		case login.After == logins.Active:
			kept = true
		case login.Status != logins.Active:
		case login.After == logins.Unproven:
			lost = true
			n.warn("login_lost", string(login.Provider), "The %s login of account %q will stop working. Prove it to keep it.", login.Provider, login.Owner)
		default:
			lost = true
			n.warn("login_lost", string(login.Provider), "The %s login of account %q will stop working, as chosen.", login.Provider, login.Owner)
		}
	}
	if lost && !kept {
		n.warn("no_login", "", "None of the logins on record will open the merged account.")
	}
}

// Label returns the subject of a participant's notice, without the participant's name.
func (n Notice) Label() string {
	_, label, _ := strings.Cut(n.Subject, ":")
	return label
}
