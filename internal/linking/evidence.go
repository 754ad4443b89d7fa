package linking

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/names"
	"github.com/onefold/onefold/internal/rules/profile"
)

// Evidence is what is known of one account, legacy or current.
type Evidence struct {
	ID              match.ID        `json:"id"`
	Email           string          `json:"email,omitempty"`
	EmailVerified   bool            `json:"email_verified,omitzero" doc:"Known only of a current account."`
	Phone           string          `json:"phone,omitempty"`
	PhoneVerified   bool            `json:"phone_verified,omitzero" doc:"Known only of a current account."`
	Name            string          `json:"name,omitempty"`
	BirthDate       string          `json:"birth_date,omitempty"`
	PersonKey       string          `json:"person_key,omitempty"`
	Logins          []contact.Login `json:"logins,omitempty"`
	Status          string          `json:"status" enum:"active,dormant,merged,withdrawn" doc:"As its export says."`
	LastSeenAt      time.Time       `json:"last_seen_at,omitzero"`
	FormerName      string          `json:"former_name,omitempty"`
	FormerBirthDate string          `json:"former_birth_date,omitempty"`
}

// A Candidate is a current account beside a legacy one.
type Candidate struct {
	Evidence
	Agrees  []string   `json:"agrees" doc:"The fields that both have, and that are the same."`
	Differs []string   `json:"differs" doc:"The fields that both have, and that are not."`
	OldIDs  []Evidence `json:"old_ids,omitempty" doc:"The accounts that were merged into it."`
}

func evidenceOf(r *profile.Record) Evidence {
	p := r.Profile()
	return Evidence{
		r.ID, p.Email, p.EmailVerified, p.Phone, p.PhoneVerified, p.Name, p.BirthDate, p.PersonKey,
		r.Logins, r.Status.String(), r.LastSeen, r.FormerName, r.FormerBirth.String(),
	}
}

func (tx *session) candidate(legacy *profile.Record, accountID id.Account) Candidate {
	current := tx.currentRecord(accountID)
	c := Candidate{Evidence: evidenceOf(&current)}
	if row := tx.Accounts.Get(accountID); row != nil && row.Representative == accountID {
		for _, old := range row.OldIDs {
			c.OldIDs = append(c.OldIDs, evidenceOf(new(tx.currentRecord(old))))
		}
	}
	name := names.Compare(legacy.Name, current.Name)
	sharesLogin := slices.ContainsFunc(legacy.Logins, func(l contact.Login) bool { return slices.Contains(current.Logins, l) })
	for _, f := range []struct {
		field        string
		known, equal bool
	}{
		{"email", legacy.Email != "" && current.Email != "", legacy.Email == current.Email},
		{"phone", legacy.Phone != 0 && current.Phone != 0, legacy.Phone == current.Phone},
		{"name", name != names.Unknown, name == names.Agree},
		{"birth_date", legacy.Birth != 0 && current.Birth != 0, legacy.Birth == current.Birth},
		{"person_key", legacy.PersonKey != "" && current.PersonKey != "", legacy.PersonKey == current.PersonKey},
		{"logins", len(legacy.Logins) > 0 && len(current.Logins) > 0, sharesLogin},
	} {
		if f.known && f.equal {
			c.Agrees = append(c.Agrees, f.field)
		} else if f.known {
			c.Differs = append(c.Differs, f.field)
		}
	}
	return c
}
