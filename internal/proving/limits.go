package proving

import (
	"math"
	"net/netip"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/vault"
)

const allowancePurpose vault.Purpose = "allowance"

// A Throttled is a refusal that time will lift.
type Throttled struct {
	*problem.Problem
	Wait time.Duration
}

func (t *Throttled) Unwrap() error { return t.Problem }

// Minutes rounds the wait up.
func (t *Throttled) Minutes() int { return int(math.Ceil(t.Wait.Minutes())) }

// A charge is one use of some limits, by an account, a client or a name.
type charge struct {
	limits    []proof.Limit
	kind, who string
}

// sends and tries charge the caller's client, and each subject.
func sends(caller access.Caller, kind string, subjects ...string) []charge {
	return charges(proof.SendsPerClient, caller.Client, proof.SendsPerAccount, kind, subjects)
}

func tries(caller access.Caller, kind string, subjects ...string) []charge {
	return charges(proof.TriesPerClient, caller.Client, proof.TriesPerAccount, kind, subjects)
}

func charges(perClient []proof.Limit, client netip.Addr, perSubject []proof.Limit, kind string, subjects []string) (all []charge) {
	// One IPv6 subscriber has a whole /64.
	if network, err := client.Prefix(min(client.BitLen(), 64)); err == nil && client.IsValid() {
		all = append(all, charge{perClient, "client", network.String()})
	}
	for _, subject := range subjects {
		all = append(all, charge{perSubject, kind, subject})
	}
	return all
}

// spend counts the charges in the database, where every server sees them, or refuses them all.
func spend(tx *ledger.Tx, charges []charge) error {
	each := func(visit func(limit proof.Limit, key string)) {
		for _, c := range charges {
			for _, limit := range c.limits {
				visit(limit, tx.Vault.Fingerprint(allowancePurpose, limit.Name, c.kind, c.who))
			}
		}
	}
	each(func(_ proof.Limit, key string) { tx.Allowances.Want(key) })
	refusal := &Throttled{}
	each(func(limit proof.Limit, key string) {
		refusal.Wait = max(refusal.Wait, limit.Wait(tx.Allowances.Get(key), tx.Now))
	})
	if refusal.Wait > 0 {
		refusal.Problem = problem.New(problem.TooManyTries, "there were too many tries for this account or from this client: wait %d minutes", refusal.Minutes())
		return refusal
	}
	each(func(limit proof.Limit, key string) {
		allowance := tx.Allowances.Get(key)
		if allowance == nil {
			allowance = &proof.Allowance{Key: key}
		}
		limit.Use(allowance, tx.Now)
		tx.Allowances.Put(allowance)
	})
	return nil
}
