package merging

import (
	"context"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const tokenPurpose vault.Purpose = "preview token"

// An assessment is what a merge would do. The preview shows it, and the confirmation makes it again
// under lock and carries it out, so they cannot disagree.
type assessment struct {
	source, target *account.Account
	proofs         []merge.Proof
	logins         logins.Plan
	sanctions      []ledger.Sanction
	participants   []ParticipantResult
	merge.Notices
	token string
}

// wantAssessment needs the merge's accounts loaded.
func wantAssessment(tx *ledger.Tx, m *merge.Merge) {
	participants.Want(tx)
	tx.Logins.WantRange(ledger.LoginsOf(tx.Representative(m.Source)))
	tx.Logins.WantRange(ledger.LoginsOf(tx.Representative(m.Target)))
}

func assess(tx *ledger.Tx, m *merge.Merge, browser string) (a assessment, err error) {
	if a.source, a.target, err = pair(tx, m.Source, m.Target); err != nil {
		return a, err
	}
	if err := dropLapsed(tx, m); err != nil {
		return a, err
	}
	if a.proofs, err = m.StandingProofs(merge.Pair{a.source, a.target}, browser, tx.Now); err != nil {
		return a, err
	}
	members := slices.Concat(a.source.Members(), a.target.Members())
	wantAssessment(tx, m)
	var unreconciled []id.Merge
	if a.source.Generation+a.target.Generation > 2 { // either has been in a merge
		unreconciled = tx.UnreconciledMerges(members)
	}
	a.logins = logins.Merge(ownLogins(tx, a.source), ownLogins(tx, a.target),
		merge.LoginsOf(a.proofs), m.Choices.Logins, m.Choices.Leaves(merge.Logins))

	a.Accounts(m, a.source, a.target, unreconciled)
	a.Logins(a.logins)
	for _, side := range []*account.Account{a.source, a.target} {
		if !side.Sanctioned {
			continue
		}
		for _, standing := range tx.Standings(side, "") {
			if a.Sanction(side.ID, standing); standing.Active {
				a.sanctions = append(a.sanctions, ledger.SanctionOf(standing))
			}
		}
	}
	tx.EachCode(members, m.Choices.Leaves(merge.Coupons), func(rows []*restrictions.Coupon) { a.Coupon(m, a.source, rows, tx.Now) })
	a.token = tx.Vault.Fingerprint(tokenPurpose, string(a.Digest[:]))
	return a, nil
}

// ownLogins leaves out those that earlier merges left behind.
func ownLogins(tx *ledger.Tx, representative *account.Account) []*logins.Login {
	return slices.DeleteFunc(tx.LoginsHeld(representative), func(l *logins.Login) bool { return l.Owner != representative.ID })
}

// A Preview is the result of a merge, were it confirmed now.
type Preview struct {
	PreviewToken   string         `json:"preview_token" doc:"Confirms the merge, as long as this preview holds."`
	Representative id.Account     `json:"representative"`
	Blockers       []merge.Notice `json:"blockers"`
	Warnings       []merge.Notice `json:"warnings"`
	Irreversible   []merge.Notice `json:"irreversible" doc:"What an undo would not bring back."`

	Points       []WalletResult    `json:"points"`
	Orders       int64             `json:"orders" doc:"How many the merged account will have."`
	Entitlements int64             `json:"entitlements" doc:"How many the merged account will have."`
	Coupons      int64             `json:"coupons" doc:"How many the merged account will have, used or not."`
	Links        int               `json:"links" doc:"How many legacy accounts' history the merged account will see."`
	Sanctions    []ledger.Sanction `json:"sanctions" doc:"Those in force."`
	Logins       []LoginResult     `json:"logins" doc:"Both accounts' logins, with their status after the merge."`

	Participants []ParticipantResult `json:"participants" doc:"What the company's own systems would move."`
}

// A WalletResult is one wallet's balances before and after.
type WalletResult struct {
	Wallet  points.Wallet `json:"wallet"`
	Source  points.Amount `json:"source"`
	Target  points.Amount `json:"target"`
	Balance points.Amount `json:"balance" doc:"The merged account's."`
}

// A LoginResult is what becomes of one account's login.
type LoginResult struct {
	AccountID id.Account `json:"account_id"`
	ledger.Login
}

var irreversible = []merge.Notice{
	{Code: "sessions_revoked", Message: "Both accounts are signed out everywhere."},
	{Code: "shared_from_now", Message: "A coupon used or a sanction imposed while merged binds both accounts, even after an undo."},
}

// Preview shows what a merge would do, once both accounts are proven. It names logins, so it is audited.
func (s *Merges) Preview(ctx context.Context, caller access.Caller, mergeID id.Merge) (Preview, error) {
	preview, err := consult(ctx, s, func(h *hearing) (Preview, error) { return s.preview(ctx, caller, mergeID, h) })
	return ledger.Disclose(ctx, s.ledger, caller.Did("merge.preview", string(mergeID), ""), preview, err)
}

func (s *Merges) preview(ctx context.Context, caller access.Caller, mergeID id.Merge, h *hearing) (Preview, error) {
	return read(ctx, s, caller, mergeID, func(tx *ledger.Tx, m *merge.Merge) (Preview, error) {
		if err := m.Expect(merge.Proposed, "previewed"); err != nil {
			return Preview{}, err
		}
		a, err := h.assess(tx, m, caller.Browser)
		if err != nil {
			return Preview{}, err
		}
		return a.preview(tx, m)
	})
}

func (a *assessment) preview(tx *ledger.Tx, m *merge.Merge) (Preview, error) {
	owners := func(asset merge.Asset) store.Owners {
		if m.Choices.Leaves(asset) {
			return ledger.Only(m.Target)
		}
		return store.Owners{m.Source, m.Target}
	}
	entitlements, coupons := owners(merge.Entitlements), owners(merge.Coupons)
	held := tx.CountHoldings(slices.Concat(a.source.Members(), a.target.Members()), entitlements[:], coupons[:])
	p := Preview{
		PreviewToken: a.token, Representative: m.Target, Blockers: a.Blockers, Warnings: a.Warnings, Irreversible: irreversible,
		Orders: held.Orders, Entitlements: held.Entitlements, Coupons: held.Coupons, Sanctions: a.sanctions,
		Participants: a.participants,
		Links:        len(tx.LiveLinks(slices.Concat(a.source.Members(), a.target.Members()), owners(merge.Links))),
	}
	p.Points = a.wallets(tx, m)
	for _, outcome := range a.logins.Outcomes {
		login, err := tx.Reveal(outcome.Login)
		if err != nil {
			return Preview{}, err
		}
		login.Status = outcome.After
		p.Logins = append(p.Logins, LoginResult{outcome.Owner, login})
	}
	return p, nil
}

func (a *assessment) wallets(tx *ledger.Tx, m *merge.Merge) (results []WalletResult) {
	for _, wallet := range walletsOf(a.source, a.target) {
		result := WalletResult{
			Wallet: wallet,
			Source: tx.Balance(a.source, ledger.Only(m.Source), wallet), Target: tx.Balance(a.target, ledger.Only(m.Target), wallet),
		}
		if result.Balance = result.Source + result.Target; m.Choices.Leaves(merge.Points) {
			result.Balance = result.Target - a.source.Wallets.Total(wallet).Debt
		}
		results = append(results, result)
	}
	return results
}

func walletsOf(accounts ...*account.Account) []points.Wallet {
	var wallets []points.Wallet
	for _, a := range accounts {
		for _, total := range a.Wallets {
			wallets = append(wallets, total.Wallet)
		}
	}
	slices.Sort(wallets)
	return slices.Compact(wallets)
}
