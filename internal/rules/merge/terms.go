package merge

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/points"
)

// MaxTermsWarnings keeps a merge's row short: it is written again with every page of work.
const MaxTermsWarnings = 20

// Terms is what is kept of the preview that was confirmed. It holds no personal data.
type Terms struct {
	Points       []WalletTerms      `json:"points,omitempty" doc:"The balances at the confirmation."`
	Logins       []LoginTerms       `json:"logins,omitempty"`
	Warnings     []WarningTerms     `json:"warnings,omitempty"`
	MoreWarnings int                `json:"more_warnings,omitzero" doc:"How many more were shown."`
	Participants []ParticipantTerms `json:"participants,omitempty"`
}

// WalletTerms is one wallet's balances before and after.
type WalletTerms struct {
	Wallet  points.Wallet `json:"wallet"`
	Source  points.Amount `json:"source"`
	Target  points.Amount `json:"target"`
	Balance points.Amount `json:"balance" doc:"The merged account's."`
}

// LoginTerms is what became of a login.
type LoginTerms struct {
	Account  id.Account      `json:"account_id"`
	Provider logins.Provider `json:"provider"`
	Status   logins.Status   `json:"status" enum:"active,unproven,dropped"`
}

// WarningTerms is a warning without its message. A participant's has that one's name as its subject.
type WarningTerms struct {
	Code        string `json:"code"`
	Subject     string `json:"subject,omitempty"`
	Participant bool   `json:"participant,omitzero"`
}

// ParticipantTerms is how many items a participant said that it would move.
type ParticipantTerms struct {
	Name  string `json:"name"`
	Items int64  `json:"items"`
}

// Note adds the warnings. What a participant's are about is left out, since that could be anything.
func (t *Terms) Note(n *Notices) {
	for _, warning := range n.Warnings[:min(len(n.Warnings), MaxTermsWarnings)] {
		kept := WarningTerms{Code: warning.Code, Subject: warning.Subject}
		name, _, _ := strings.Cut(warning.Subject, ":")
		if slices.ContainsFunc(t.Participants, func(p ParticipantTerms) bool { return p.Name == name }) {
			kept.Subject, kept.Participant = name, true
		}
		t.Warnings = append(t.Warnings, kept)
	}
	t.MoreWarnings = n.warnings - len(t.Warnings)
}
