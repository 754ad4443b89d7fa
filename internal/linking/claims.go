package linking

import (
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/store"
)

// A Proven is what a customer has shown: the secret of some legacy accounts of one system.
type Proven struct {
	Legacy []link.Legacy
	// Method goes into the audit log.
	Method string
	// Code is the channel of a code that is the whole proof.
	Code proof.Channel
	// Stale marks a login that may not be fresh.
	Stale bool
}

// A ClaimOutcome is linked or review. It gives no reason, which could tell of another customer.
type ClaimOutcome struct {
	Outcome match.Outcome `json:"outcome" enum:"linked,review"`
	LinkKey link.Key      `json:"link_key,omitempty"`
}

type claimed struct {
	members []*store.LegacyAccount
	link.Claim
}

// Claim links a proven legacy person to the customer's merged account, or opens their case. It reports
// false if there is no such person any more.
func Claim(rows *ledger.Tx, caller access.Caller, customer *account.Account, proven Proven) (outcome ClaimOutcome, found bool, err error) {
	tx := newSession(rows)
	c := tx.catalog()
	var claims []claimed
	for _, hash := range proven.Legacy {
		row := tx.LegacyAccounts.Get(hash)
		if row == nil || row.Reason == link.Erased {
			continue
		}
		members := tx.personOf(c, row)
		if l := tx.Links.Get(hash); tx.userOf(l) == customer {
			outcome = ClaimOutcome{match.Linked, tx.LinkKey(l.Ref())}
		} else if tx.openLegacy(members[0]).Status != match.Withdrawn && !slices.ContainsFunc(claims, func(other claimed) bool { return other.members[0] == members[0] }) {
			claims = append(claims, claimed{members, tx.weigh(c, row, members, customer, proven)})
		}
	}
	// A family's mailbox proves every member's account. Those that are plainly someone else's are not meant.
	plausible := slices.DeleteFunc(slices.Clone(claims), func(claim claimed) bool { return claim.Contradicts })
	if len(plausible) > 0 || outcome.Outcome != "" {
		claims = plausible
	}
	for _, claim := range claims {
		claim.Second = claim.Second || len(plausible) > 1
		reason, person := claim.Reason(), claim.members[0].Hash
		tx.Record(caller.Did("link.claim", string(person), string(customer.ID)+" by "+proven.Method+": "+string(reason)))
		if reason != link.ByClaim {
			outcome = ClaimOutcome{Outcome: match.Review}
			tx.refer(c, claim.members, customer.ID, reason)
		} else if err = tx.choose(c, caller, claim.members, customer.ID, reason); err == nil {
			outcome = ClaimOutcome{match.Linked, tx.LinkKey(tx.Links.Get(person).Ref())}
		}
	}
	return outcome, outcome.Outcome != "", err
}

func (tx *session) weigh(c *catalog, proven *store.LegacyAccount, members []*store.LegacyAccount, customer *account.Account, by Proven) link.Claim {
	own := customer.Members()
	isOwn := func(a id.Account) bool { return slices.Contains(own, a) }
	isMember := func(hash link.Legacy) bool {
		return slices.ContainsFunc(members, func(m *store.LegacyAccount) bool { return m.Hash == hash })
	}
	claim := link.Claim{OnlyCode: by.Code != "", Stale: by.Stale}
	var legacy, current []match.Account
	for _, m := range members {
		record, l := tx.openLegacy(m), tx.Links.Get(m.Hash)
		legacy = append(legacy, record.Account)
		state := tx.StateOf(l)
		claim.Contested = claim.Contested || state == link.Suspended || state != link.Absent && state != link.Reverted && !isOwn(l.Origin)
		claim.Refused = claim.Refused || slices.ContainsFunc(m.Refused, isOwn)
		claim.Reissued = claim.Reissued || record.Reissued
		claim.Unreleased = claim.Unreleased || tx.Batches.Get(m.Batch).State != link.BatchReleased
	}
	for _, member := range own {
		// Changing one's name to the legacy account's must not hide a contradiction.
		record := tx.currentRecord(member)
		current = append(current, record.Account, record.Former())
	}
	claim.Likeness = match.Liken(legacy, current, c.known(), tx.Now.UTC())
	// A relative who proved the family's mailbox, and is plainly someone else, contests nothing.
	if r := tx.openReview(members[0]); r != nil && r.Reason != link.ClaimContradicted {
		claim.Contested = claim.Contested || slices.ContainsFunc(r.Claimants, func(a id.Account) bool { return !isOwn(a) })
	}
	for l := range tx.Links.Scan(linksOf(own...)) {
		claim.Second = claim.Second || l.System == proven.System && !isMember(l.Legacy) && tx.StateOf(l) == link.Live
	}
	record, reached := tx.openLegacy(proven), match.Account{}
	switch by.Code {
	case proof.Email:
		reached.Email = record.Email
	case proof.SMS:
		reached.Phone = record.Phone
	}
	for identifier := range reached.Identifiers() {
		claim.SharedContact = slices.ContainsFunc(tx.holders(proven.System, identifier), func(h string) bool { return !isMember(link.Legacy(h)) })
	}
	return claim
}

// refer puts the person's case at the head of the queue, with the claimant among its candidates.
func (tx *session) refer(c *catalog, members []*store.LegacyAccount, claimant id.Account, reason link.Reason) {
	survivor := members[0]
	r := tx.Reviews.Get(survivor.Hash)
	if r == nil {
		r = &link.Review{Person: survivor.Hash, System: survivor.System}
	}
	r.AddClaim(claimant, reason, survivor.Batch, tx.Now)
	tx.Reviews.Put(r)
	tx.settle(&occasion{catalog: c}, seeds{legacy: []link.Legacy{survivor.Hash}})
}
