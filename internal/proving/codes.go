package proving

import (
	"crypto/rand"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/vault"
	"github.com/onefold/onefold/internal/words"
)

const (
	challengePurpose vault.Purpose = "challenge"
	codePurpose      vault.Purpose = "code"
	namePurpose      vault.Purpose = "claimed name"
)

// A slot holds the one code that a browser may be waiting for, for one account in one merge or claim.
type slot struct {
	*ledger.Tx
	id      string
	account *account.Account
}

// slotOf takes the merge's ID, or none for a claim.
func slotOf(tx *ledger.Tx, caller access.Caller, a *account.Account, mergeID string) slot {
	return slot{tx, tx.Vault.Fingerprint(challengePurpose, caller.Browser, string(a.ID), mergeID), a}
}

// waiting returns the code that can still be typed, or nil.
func (s slot) waiting() *proof.Challenge {
	if c := s.Challenges.Get(s.id); c.Waiting(s.Now) && c.Generation == s.account.Generation {
		return c
	}
	return nil
}

// fill puts a new code in the place of any other, and returns its digits.
func (s slot) fill(code proof.Code) string {
	number, _ := rand.Int(rand.Reader, big.NewInt(int64(math.Pow10(proof.CodeDigits)))) // it never fails
	digits := fmt.Sprintf("%0*d", proof.CodeDigits, number)
	c := s.Challenges.Get(s.id)
	if c == nil {
		c = &proof.Challenge{ID: s.id}
	}
	code.Hash, code.Generation = s.Vault.Fingerprint(codePurpose, s.id, digits), s.account.Generation
	c.Code, c.Expires = code, s.Now.Add(proof.CodeLife)
	s.Challenges.Put(c)
	return digits
}

// try charges for a try, and returns the code if it is the one that was typed.
func (s slot) try(typed string, charges func(*proof.Challenge) []charge) (proof.Code, error) {
	c := s.waiting()
	if c == nil {
		return proof.Code{}, proof.ErrExpiredCode
	}
	if err := spend(s.Tx, charges(c)); err != nil {
		return proof.Code{}, err
	}
	refusal := c.Try(s.Vault.Fingerprint(codePurpose, s.id, proof.Typed(typed)))
	if s.Challenges.Put(c); refusal != nil {
		return proof.Code{}, verdict{refusal}
	}
	return c.Code, nil
}

func (p *Proofs) postCode(s slot, caller access.Caller, kind delivery.Kind, to proof.Contact, digits string) error {
	return p.post(s.Tx, s.account.ID, proof.CodeLife, delivery.Message{Kind: kind, To: to, Language: caller.Language, Code: digits},
		words.Values{"Minutes": strconv.Itoa(int(proof.CodeLife.Minutes()))})
}
