package privacy

import (
	"cmp"
	"context"
	"log/slog"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
)

// eraseAction's note is the erasure's own reason, which stays as long as the books do.
const eraseAction = "person.erase"

// Erase removes the personal data of a merged account and its legacy accounts, all in one commit.
// Asking again erases the notes that were written since, and may change the date.
func (p *Privacy) Erase(ctx context.Context, caller access.Caller, member id.Account, r ErasureRequest) (Erasure, error) {
	if err := cmp.Or(r.check(caller, p.ledger.Now()), id.Check("the account's id", member)); err != nil {
		return Erasure{}, err
	}
	traces, err := p.ledger.TraceEvents(ctx, member)
	if err != nil {
		return Erasure{}, err
	}
	return p.commit(ctx, func(tx *ledger.Tx) (view Erasure, _ error) {
		if tx.HasOnlyHeldFacts(member) {
			tx.Ensure(member) // so that they are applied without their personal data, and go on the date
		}
		if _, _, err := tx.Resolve(member); problem.CodeOf(err) == problem.UnknownAccount {
			return view, err // a retired ID will do
		}
		representative := tx.Representative(member)
		members, key := representative.Members(), erasure.ID{Side: erasure.Current, Subject: string(representative.ID)}
		merges := merging.Involving(tx, members)
		var kin linking.Kin
		var along []link.Legacy
		if representative.Erasure == account.Intact {
			if err := cmp.Or(checkAtRest(representative), checkMerges(caller, merges, tx.Now)); err != nil {
				return view, err
			}
			kin = linking.KinOf(tx, representative)
			along = eraseLegacy(tx, kin.Own)
			if err := eraseAccount(tx, caller, representative, merges, kin, traces); err != nil {
				return view, err
			}
		} else {
			var events []id.Event
			for _, trace := range traces {
				events = append(events, trace.Handled...)
			}
			eraseNotes(tx, members, events, eraseAction)
			eraseLegacy(tx, lock(tx, key).Along)
		}
		e := p.note(tx, caller, key, along, r)
		if len(kin.Doubtful) > 0 {
			e.Doubtful = kin.Doubtful
			tx.Erasures.Put(e)
		}
		view = erasureOf(e)
		view.AccountIDs, view.PendingParticipants = members, merging.Unerased(tx, merges)
		view.LegacyAccounts, view.DoubtfulLegacyAccounts, view.RelatedAccounts = len(kin.Own), linking.NamesOf(tx, e.Doubtful), kin.Accounts
		return view, nil
	})
}

func eraseAccount(tx *ledger.Tx, caller access.Caller, representative *account.Account, merges []*merge.Merge, kin linking.Kin, traces map[id.Account]*ledger.Trace) error {
	members := representative.Members()
	kin.Withdraw(tx, members)
	merging.Erase(tx, merges, members)
	proving.Erase(tx, caller, merges, members)
	events, err := tx.Erase(representative, traces)
	eraseNotes(tx, members, events, eraseAction)
	return err
}

// EraseLegacy erases a legacy account, with those merged with it. An account that it is linked to
// loses the link and nothing else.
func (p *Privacy) EraseLegacy(ctx context.Context, caller access.Caller, name linking.LegacyName, r ErasureRequest) (Erasure, error) {
	if err := r.check(caller, p.ledger.Now()); err != nil {
		return Erasure{}, err
	}
	return p.commit(ctx, func(tx *ledger.Tx) (view Erasure, _ error) {
		kin, err := linking.KinOfLegacy(tx, name)
		for _, linked := range kin.Accounts {
			err = cmp.Or(err, checkAtRest(tx.Representative(linked)), checkMerges(caller, merging.Involving(tx, tx.Representative(linked).Members()), tx.Now))
		}
		if err != nil {
			return view, err
		}
		key := legacyKey(kin.Own[0])
		before := tx.Erasures.Get(key)
		if before != nil {
			eraseLegacy(tx, before.Along)
		}
		view = erasureOf(p.note(tx, caller, key, eraseLegacy(tx, kin.Own)[1:], r))
		if view.RelatedAccounts = kin.Accounts; before == nil {
			view.LegacyAccounts = len(kin.Own)
		}
		return view, nil
	})
}

// note makes the tombstones, or gives them a new date.
func (p *Privacy) note(tx *ledger.Tx, caller access.Caller, key erasure.ID, along []link.Legacy, r ErasureRequest) *erasure.Erasure {
	e := lock(tx, key)
	switch {
	case e == nil:
		e = erasure.New(key, tx.Now, tick.Or(r.KeepUntil, tick.Of(tx.Now.UTC().AddDate(p.KeepYears, 0, 0))))
		e.Along = along
	case r.KeepUntil != nil && tick.Of(*r.KeepUntil) != e.KeepUntil:
		e.Reschedule(tick.Of(*r.KeepUntil), tx.Now)
	default:
		return e
	}
	tx.Erasures.Put(e)
	tx.Record(caller.Did(eraseAction, key.Subject, r.Reason))
	for _, hash := range e.Along {
		p.note(tx, caller, legacyKey(hash), nil, r)
	}
	return e
}

// commit takes a transaction of its own, because an erasure finds what to lock as it goes.
func (p *Privacy) commit(ctx context.Context, work func(*ledger.Tx) (Erasure, error)) (view Erasure, err error) {
	err = p.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) (err error) {
		view, err = work(tx)
		return err
	}})[0]
	if err == nil {
		p.emptyLog(ctx)
	}
	return view, err
}

// emptyLog may fail: the erasure has happened, and its sweep tries again.
func (p *Privacy) emptyLog(ctx context.Context) {
	if err := p.ledger.DB.EmptyLog(ctx); err != nil {
		slog.Warn("the write-ahead log was not emptied after an erasure", "error", err)
	}
}

// eraseLegacy can be repeated. It returns the hashes, with those of the survivors that it has barred.
func eraseLegacy(tx *ledger.Tx, hashes []link.Legacy) []link.Legacy {
	barred := linking.BarSurvivors(tx, hashes)
	var subjects []string
	for _, hash := range hashes {
		subjects = append(subjects, linking.EraseLegacy(tx, hash)...)
	}
	audit.EraseNotes(tx.Tx, audit.OfLegacy, subjects, eraseAction)
	return slices.Concat(hashes, barred)
}

func legacyKey(hash link.Legacy) erasure.ID {
	return erasure.ID{Side: erasure.Legacy, Subject: string(hash)}
}

// eraseNotes empties the audit log's notes on the IDs, their merges and their events.
func eraseNotes(tx *ledger.Tx, members []id.Account, events []id.Event, exceptAction string) {
	var merges []id.Merge
	for _, m := range merging.Involving(tx, members) {
		merges = append(merges, m.ID)
	}
	audit.EraseNotes(tx.Tx, audit.OfAccount, members, exceptAction)
	audit.EraseNotes(tx.Tx, audit.OfMerge, merges, exceptAction)
	audit.EraseNotes(tx.Tx, audit.OfEvent, events, exceptAction)
}
