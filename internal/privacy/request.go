package privacy

import (
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	// takeoverTime is how long after a merge only an admin may erase, since that ends all hope of an undo.
	takeoverTime   = 30 * 24 * time.Hour
	maxReasonBytes = 8000
)

// An ErasureRequest asks for an erasure.
type ErasureRequest struct {
	Reason    string     `json:"reason" minLength:"1" maxLength:"2000" doc:"Goes into the audit log, encrypted, until the books go. Name the request, not the person."`
	KeepUntil *time.Time `json:"keep_until,omitempty" doc:"When the amounts and orders go, if not after the usual time: today or later. Only an admin may set it, also by asking again."`
}

// An Erasure says what was erased, and what is left to do.
type Erasure struct {
	AccountIDs []id.Account  `json:"account_ids" doc:"The IDs that were erased."`
	ErasedAt   time.Time     `json:"erased_at"`
	KeepUntil  time.Time     `json:"keep_until" doc:"When the amounts and orders go."`
	Stage      erasure.Stage `json:"stage" enum:"erased,swept,shared,purged"`

	LegacyAccounts         int                  `json:"legacy_accounts" doc:"How many this call erased."`
	DoubtfulLegacyAccounts []linking.LegacyName `json:"doubtful_legacy_accounts" doc:"These may be the same person's, and were kept."`
	RelatedAccounts        []id.Account         `json:"related_accounts" doc:"Accounts that an export calls merged with this one, or that the legacy account was linked to. Only the first answer lists them."`
	PendingParticipants    []string             `json:"pending_participants" doc:"These have yet to drop their journals. A worker asks until they have."`
}

func erasureOf(e *erasure.Erasure) Erasure {
	return Erasure{ErasedAt: e.At.UTC(), KeepUntil: e.KeepUntil.UTC(), Stage: e.Stage}
}

func (r ErasureRequest) check(caller access.Caller, now tick.Time) error {
	if err := caller.May(access.ErasePeople); err != nil {
		return err
	}
	if strings.TrimSpace(r.Reason) == "" || len(r.Reason) > maxReasonBytes {
		return problem.Invalid("reason is blank or too long: say in up to 2,000 characters why, for the audit log")
	}
	if r.KeepUntil == nil {
		return nil
	}
	if err := caller.May(access.SetRetention); err != nil {
		return err
	}
	zone := r.KeepUntil.Location()
	if year, month, day := now.UTC().In(zone).Date(); r.KeepUntil.Before(time.Date(year, month, day, 0, 0, 0, 0, zone)) {
		return problem.Invalid("keep_until is before today, and would remove the amounts and orders at once: give today or a later date")
	}
	return nil
}

func checkAtRest(representative *account.Account) error {
	switch {
	case representative.Running != "":
		return ledger.Busy(representative.ID)
	case representative.Frozen:
		return problem.New(problem.Frozen, "account %q is frozen, so its data may be evidence: have support unfreeze it first", representative.ID)
	}
	return nil
}

func checkMerges(caller access.Caller, merges []*merge.Merge, now tick.Time) error {
	if at := slices.IndexFunc(merges, (*merge.Merge).AtWork); at >= 0 {
		return ledger.Busy(merges[at].Target)
	}
	if slices.ContainsFunc(merges, func(m *merge.Merge) bool { return m.Reservation != nil && now < m.Reservation.At.Add(takeoverTime) }) {
		return caller.May(access.EraseAfterMerging)
	}
	return nil
}
