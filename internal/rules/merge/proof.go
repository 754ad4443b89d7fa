package merge

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	freshWhenGiven     = 10 * time.Minute
	freshWhenConfirmed = 30 * time.Minute
	// clockTolerance is how far the caller's clock may run ahead of ours.
	clockTolerance = 5 * time.Second
)

// A Method is how an account was proven.
type Method string

// Attested means that the company's backend says so.
const Attested Method = "attested"

// A Proof shows that the customer holds one account. It serves this merge only.
type Proof struct {
	Account    id.Account         `json:"account"`
	Generation account.Generation `json:"generation"`
	Method     Method             `json:"method"`
	At         tick.Time          `json:"at"`
	// Login is the login that was used, if any.
	Login logins.Fingerprint `json:"login,omitempty"`
}

// HasProof reports whether the proof was given before. Once the merge is confirmed, which changes
// the generation, a repeat is known without it.
func (m *Merge) HasProof(proof Proof) bool {
	return slices.ContainsFunc(m.Proofs, func(p Proof) bool {
		return p.Account == proof.Account && p.Login == proof.Login && p.At == proof.At &&
			(p.Generation == proof.Generation || m.State != Proposed)
	})
}

// Prove adds a proof, in place of any older one of that account and login.
func (m *Merge) Prove(proof Proof, now tick.Time) error {
	switch {
	case proof.At > now.Add(clockTolerance):
		return problem.New(problem.ProofInvalid, "authenticated_at is in the future: check the caller's clock")
	case proof.At.Add(freshWhenGiven) < now:
		return problem.New(problem.ProofInvalid, "authenticated_at is over %.0f minutes old: have the customer sign in again", freshWhenGiven.Minutes())
	}
	for i, old := range m.Proofs {
		if old.Account == proof.Account && old.Login == proof.Login {
			if old.Generation != proof.Generation || old.At < proof.At {
				m.Proofs[i] = proof
			}
			return nil
		}
	}
	m.Proofs = append(m.Proofs, proof)
	return nil
}

// StandingProofs returns the proofs that still count, unless either account has none.
func (m *Merge) StandingProofs(source, target *account.Account, now tick.Time) ([]Proof, error) {
	var standing []Proof
	for _, a := range []*account.Account{source, target} {
		before := len(standing)
		for _, proof := range m.Proofs {
			if proof.Account == a.ID && proof.Generation == a.Generation && now <= proof.At.Add(freshWhenConfirmed) {
				standing = append(standing, proof)
			}
		}
		if len(standing) == before {
			return nil, problem.New(problem.ProofRequired, "account %q has no proof from the last %.0f minutes at its present generation: prove it",
				a.ID, freshWhenConfirmed.Minutes())
		}
	}
	return standing, nil
}

// LoginsOf returns the logins that the proofs used.
func LoginsOf(proofs []Proof) []logins.Fingerprint {
	var used []logins.Fingerprint
	for _, proof := range proofs {
		if proof.Login != "" {
			used = append(used, proof.Login)
		}
	}
	return used
}
