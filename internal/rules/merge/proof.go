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
	freshWhenGiven = 10 * time.Minute
	// ProofLife is how old a proof may be at confirmation.
	ProofLife = 30 * time.Minute
	// voucherLife is longer, because the customer is seldom at hand when the second operator approves.
	voucherLife = 3 * 24 * time.Hour
	// clockTolerance is how far the caller's clock may run ahead of ours.
	clockTolerance = 5 * time.Second
	// maxProofs leaves room for a proof of every login.
	maxProofs = 2*logins.MaxPerAccount + 100
)

// A Method is how an account was proven.
type Method string

// The methods.
const (
	// Attested means that the company's backend says so.
	Attested Method = "attested"
	ByEmail  Method = "email"
	BySMS    Method = "sms"
	ByLogin  Method = "login"
	// Vouched means that two operators say so.
	Vouched Method = "operator"
)

// ErrSharedContact refuses a second proof by one mailbox or phone.
var ErrSharedContact = problem.New(problem.SharedContact, "that contact has proven the merge's other account, and cannot prove both: prove this one another way")

// A Proof shows that the customer holds one account. It serves this merge only.
type Proof struct {
	Account    id.Account         `json:"account"`
	Generation account.Generation `json:"generation"`
	Method     Method             `json:"method"`
	At         tick.Time          `json:"at"`
	// Login is the login that was used, if any.
	Login logins.Fingerprint `json:"login,omitempty"`
	// LoginOnly says that it carries the login over, but does not prove the account: the sign-in may not
	// have been fresh, or the login did not open the account.
	LoginOnly bool `json:"login_only,omitzero"`
	// Contact is a keyed hash of the mailbox or phone that was used, if any.
	Contact string `json:"contact,omitempty"`
	// Browser is where the customer gave it. No other browser can use it.
	Browser string `json:"browser,omitempty"`
}

func (p Proof) expired(now tick.Time) bool {
	if p.Method == Vouched {
		return p.At.Add(voucherLife) < now
	}
	return p.At.Add(ProofLife) < now
}

// A Pair is a merge's source and target.
type Pair [2]*account.Account

// Find returns the account with that ID, or nil.
func (p Pair) Find(member id.Account) *account.Account {
	if at := slices.IndexFunc(p[:], func(a *account.Account) bool { return a.ID == member }); at >= 0 {
		return p[at]
	}
	return nil
}

// HasProof reports whether the proof was given before. Once the merge is confirmed, which changes
// the generation, a repeat is known without it.
func (m *Merge) HasProof(proof Proof) bool {
	return slices.ContainsFunc(m.Proofs, func(p Proof) bool {
		return p.Account == proof.Account && p.Login == proof.Login && p.At == proof.At &&
			(p.Generation == proof.Generation || m.State != Proposed)
	})
}

// ContactIsSpent reports whether a contact stands as the proof of the account's partner.
func (m *Merge) ContactIsSpent(contact string, member id.Account, now tick.Time) bool {
	return contact != "" && slices.ContainsFunc(m.Proofs, func(p Proof) bool {
		return p.Contact == contact && p.Account != member && !p.expired(now)
	})
}

// Prove adds a proof, in place of any older one that was given the same way.
func (m *Merge) Prove(proof Proof, now tick.Time) error {
	switch {
	case proof.At > now.Add(clockTolerance):
		return problem.New(problem.ProofInvalid, "authenticated_at is in the future: check the caller's clock")
	case proof.At.Add(freshWhenGiven) < now:
		return problem.New(problem.ProofInvalid, "authenticated_at is over %.0f minutes old: have the customer sign in again", freshWhenGiven.Minutes())
	case m.ContactIsSpent(proof.Contact, proof.Account, now):
		return ErrSharedContact
	}
	for i, old := range m.Proofs {
		if old.Account == proof.Account && old.Method == proof.Method && old.Login == proof.Login && old.LoginOnly == proof.LoginOnly && old.Browser == proof.Browser {
			if old.Generation != proof.Generation || old.At < proof.At {
				m.Proofs[i] = proof
			}
			return nil
		}
	}
	m.Proofs = append(m.Proofs[max(len(m.Proofs)+1-maxProofs, 0):], proof)
	return nil
}

// ProofsOf returns an account's proofs that still count in a browser: its own, and those of no browser.
func (m *Merge) ProofsOf(a *account.Account, browser string, now tick.Time) (standing []Proof) {
	for _, p := range m.Proofs {
		if p.Account == a.ID && p.Generation == a.Generation && !p.expired(now) && (p.Browser == "" || p.Browser == browser) {
			standing = append(standing, p)
		}
	}
	return standing
}

// A Standing is how a merge's proofs count for one caller.
type Standing struct {
	Proofs   []Proof
	Unproven []id.Account
	// Bystander says that others have proven both accounts. An invitation grants nothing, so they stay
	// unproven until the browser has proven one itself.
	Bystander bool
}

// Standing counts the proofs for a browser. The company's backend has none, and gets those of whichever
// has come furthest: never two browsers' together.
func (m *Merge) Standing(pair Pair, browser string, now tick.Time) Standing {
	s := m.standingIn(pair, browser, now)
	if browser != "" {
		if len(s.Unproven) == 0 && !slices.ContainsFunc(s.Proofs, func(p Proof) bool { return p.Browser != "" && !p.LoginOnly }) {
			s.Unproven, s.Bystander = []id.Account{pair[0].ID, pair[1].ID}, true
		}
		return s
	}
	for _, p := range m.Proofs {
		if p.Browser != "" && !p.expired(now) {
			if theirs := m.standingIn(pair, p.Browser, now); len(theirs.Unproven) <= len(s.Unproven) {
				s = theirs
			}
		}
	}
	return s
}

func (m *Merge) standingIn(pair Pair, browser string, now tick.Time) (s Standing) {
	for _, a := range pair {
		proofs := m.ProofsOf(a, browser, now)
		if s.Proofs = append(s.Proofs, proofs...); !slices.ContainsFunc(proofs, func(p Proof) bool { return !p.LoginOnly }) {
			s.Unproven = append(s.Unproven, a.ID)
		}
	}
	return s
}

// StandingProofs returns the proofs of Standing, unless an account is unproven.
func (m *Merge) StandingProofs(pair Pair, browser string, now tick.Time) ([]Proof, error) {
	s := m.Standing(pair, browser, now)
	if len(s.Unproven) > 0 {
		return nil, problem.New(problem.ProofRequired, "account %q has no proof from the last %.0f minutes at its present generation: prove it",
			s.Unproven[0], ProofLife.Minutes())
	}
	return s.Proofs, nil
}

// WasProvenIn reports whether a browser gave any of the merge's proofs. Once the merge is confirmed,
// those are the proofs that it rested on.
func (m *Merge) WasProvenIn(browser string) bool {
	return slices.ContainsFunc(m.Proofs, func(p Proof) bool { return p.Browser != "" && p.Browser == browser && !p.LoginOnly })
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
