package simulation

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/privacy"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/verify"
)

// eraseSome erases and purges random accounts of the first histories. However their merges have
// entwined them, what is left must verify.
func eraseSome(t *testing.T, db *database, seed uint64, count int) {
	db.fault = nil
	accounts, err := ledger.Read(t.Context(), db.ledger, func(tx *ledger.Tx) (accounts []id.Account, _ error) {
		var name string
		tx.Select("SELECT id FROM accounts WHERE known ORDER BY clock LIMIT $1", []any{int64(count)}, []any{&name}, func() { accounts = append(accounts, id.Account(name)) })
		return accounts, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	p, random := privacy.New(db.ledger), rand.New(rand.NewPCG(seed, 1))
	for _, account := range accounts {
		if random.IntN(3) > 0 {
			_, err := p.Erase(t.Context(), admin, account, privacy.ErasureRequest{Reason: "asked", KeepUntil: new(db.clock)})
			if code := problem.CodeOf(err); err != nil && code != problem.Frozen && code != problem.AccountBusy {
				t.Fatalf("erase %s: %v", account, err)
			}
		}
	}
	db.clock = db.clock.Add(time.Hour)
	for more := true; more; {
		if more, err = p.Round(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	_, _ = ledger.Read(t.Context(), db.ledger, func(tx *ledger.Tx) (none struct{}, _ error) {
		var stage string
		tx.Select("SELECT stage FROM erasures", nil, []any{&stage}, func() { db.tally["erasures left "+stage]++ })
		return none, nil
	})
	if report, err := verify.Run(t.Context(), db.ledger); err != nil || len(report.Findings) > 0 {
		t.Errorf("verify after erasures: %v %v", err, report.Findings)
	}
}
