package ledger

import (
	"context"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

const (
	// recentRecords is how many are checked at every look.
	recentRecords = 50
	// One call checks at most chainPages of chainPageRecords, and the next goes on from there.
	chainPages, chainPageRecords = 200, 5000

	checkAction = "audit.check"
	// A check's result is its own record's subject, so the chain guards it too.
	checkSubject               = "%s %d"
	intact, broken, unfinished = "intact", "broken", "unfinished"
)

// A ChainState is what is known of the audit chain without reading all of it.
type ChainState struct {
	Records int64
	// Recent is a check of the newest records and the mark, made just now.
	Recent audit.Check
	// Last is the newest check from the first record on. CheckedAt is zero if there was none.
	Last      audit.Check
	CheckedAt time.Time
	CheckedBy string
}

// AuditChain costs the same however long the log is.
func (l *Ledger) AuditChain(ctx context.Context, caller access.Caller) (ChainState, error) {
	if err := caller.May(access.ReadAudit); err != nil {
		return ChainState{}, err
	}
	return Read(ctx, l, func(tx *Tx) (ChainState, error) {
		s := ChainState{Records: tx.PeekMark(audit.HeadMark).Number}
		s.Recent = audit.Follow(tx.Tx, l.Vault, max(0, s.Records-recentRecords), recentRecords+1)
		for _, r := range tx.SearchAudit(store.AuditSearch{Action: checkAction, Before: store.AuditPlace{At: tick.Never}}, 1) {
			var result string
			_, err := fmt.Sscanf(r.Subject, checkSubject, &result, &s.Last.Through)
			genuine := !audit.Follow(tx.Tx, l.Vault, r.Seq-1, 1).Broken
			s.Last.Broken, s.Last.Whole = result == broken || err != nil || !genuine, result == intact && genuine
			s.CheckedAt, s.CheckedBy = r.At.UTC(), r.Actor
		}
		return s, nil
	})
}

// CheckAuditChain follows the chain from its first record, or from where the last check had to
// stop, and puts the result on record.
func (l *Ledger) CheckAuditChain(ctx context.Context, caller access.Caller) (check audit.Check, _ error) {
	state, err := l.AuditChain(ctx, caller)
	if !state.Last.Whole && !state.Last.Broken {
		check = state.Last
	}
	for page := 0; page < chainPages && err == nil && !check.Whole && !check.Broken; page++ {
		check, err = Read(ctx, l, func(tx *Tx) (audit.Check, error) {
			return audit.Follow(tx.Tx, l.Vault, check.Through, chainPageRecords), nil
		})
	}
	result := unfinished
	if check.Whole {
		result = intact
	} else if check.Broken {
		result = broken
	}
	return Disclose(ctx, l, caller.Did(checkAction, fmt.Sprintf(checkSubject, result, check.Through), ""), check, err)
}

// RevealAudit is SearchAudit on record, for whoever asks to see notes, which may hold personal data.
func (l *Ledger) RevealAudit(ctx context.Context, caller access.Caller, f AuditFilter, at PageAt) (Page[audit.Record], error) {
	page, err := l.SearchAudit(ctx, caller, f, at)
	return Disclose(ctx, l, caller.Did("audit.reveal", "", ""), page, err)
}
