package link

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/match"
)

// A Reason is the code of a match.Reason, or one of those below. A link's is called its rule.
type Reason string

// The reasons that depend on what happened before.
const (
	ByHand          Reason = "by_hand"
	ByReview        Reason = "by_review"
	ByLegacyMerge   Reason = "legacy_merge"
	NameChanged     Reason = "name_changed"
	Reissued        Reason = "reissued"
	MadeWhileMerged Reason = "made_while_merged"
	Refused         Reason = "refused"
	BatchWasUndone  Reason = "batch_reverted"
	RivalErased     Reason = "rival_erased"
	CandidateErased Reason = "candidate_erased"
	// Erased marks a row that is only a tombstone.
	Erased Reason = "erased"
	// Undecided is what an import leaves on the accounts that it has stored and not reached yet.
	Undecided Reason = "undecided"

	ByClaim              Reason = "by_claim"
	ClaimContested       Reason = "claim_contested"
	ClaimRefusedBefore   Reason = "claim_refused_before"
	ClaimContradicted    Reason = "claim_contradicted"
	ClaimOfSecond        Reason = "claim_of_second"
	ClaimOfDormant       Reason = "claim_of_dormant"
	ClaimBySharedContact Reason = "claim_by_shared_contact"
	ClaimNotFresh        Reason = "claim_not_fresh"
	ClaimOfUnsettled     Reason = "claim_of_unsettled"
)

var ownReasons = map[Reason]struct {
	outcome match.Outcome
	text    string
}{
	ByHand:          {match.Linked, "linked by an operator"},
	ByReview:        {match.Linked, "linked in review"},
	ByLegacyMerge:   {match.Linked, "merged with a legacy account that is linked"},
	NameChanged:     {match.Review, "they match only since a name or birth date was changed"},
	Reissued:        {match.Review, "it came back from a withdrawal with other details, so its ID may have been given out anew"},
	MadeWhileMerged: {match.Review, "the link was made during a merge that has been undone"},
	Refused:         {match.Unmatched, "an operator has ruled out every candidate"},
	BatchWasUndone:  {match.Unmatched, "its batch was reverted"},
	RivalErased:     {match.Review, "another candidate was erased, and may have been the right one"},
	CandidateErased: {match.Unmatched, "the account that it may have belonged to was erased"},
	Erased:          {match.Excluded, "its data was erased"},
	Undecided:       {match.Unmatched, "its import has not finished"},

	ByClaim:              {match.Linked, "claimed and proven by the customer"},
	ClaimContested:       {match.Review, "a customer proved it, but another account has a link to it or has claimed it too"},
	ClaimRefusedBefore:   {match.Review, "a customer proved it, but an operator had ruled that pair out"},
	ClaimContradicted:    {match.Review, "a customer proved it, but the name, birth date or person key differs"},
	ClaimOfSecond:        {match.Review, "a customer proved it, and has or proved another account of this system too"},
	ClaimOfDormant:       {match.Review, "a customer proved it by a code, but it is dormant, so its contact may have a new owner"},
	ClaimBySharedContact: {match.Review, "a customer proved it by a code, but other legacy accounts have that contact too"},
	ClaimNotFresh:        {match.Review, "a customer proved it by a login that may not be fresh, and no code could be sent"},
	ClaimOfUnsettled:     {match.Review, "a customer proved it, but its batch is not released or its ID may have been given out anew"},
}

// ReasonOf converts a match's reason.
func ReasonOf(r match.Reason) Reason { return Reason(r.Code()) }

// Outcome returns the outcome that the reason gives.
func (r Reason) Outcome() match.Outcome {
	if matched, ok := match.ReasonByCode(string(r)); ok {
		return matched.Outcome()
	}
	return ownReasons[r].outcome
}

// Words explains the reason.
func (r Reason) Words() string {
	if matched, ok := match.ReasonByCode(string(r)); ok {
		return matched.String()
	}
	return ownReasons[r].text
}

// A Situation is all that bears on one legacy person. Accounts are named by their representatives.
type Situation struct {
	// Match and Candidates are what match decided.
	Match      match.Reason
	Candidates []id.Account
	// Refused were ruled out by an operator. Linked and Suspended have such a link to the person.
	Refused, Linked, Suspended []id.Account
	// Vouched says that an operator made the live link.
	Vouched bool
	// Taken says that a candidate has a live link to another person of the same system.
	Taken bool
	// RivalErased says that a candidate was erased while the case was open.
	RivalErased bool
	// Renamed says that they would not match with the names and birth dates that they had at first.
	Renamed bool
	// Reissued says that an account with no live link came back from a withdrawal with new evidence.
	Reissued bool
	// Objection is how an account with no live link contradicts a linked pair, if it does.
	Objection Reason
	// Claimants have proven the person, and wait for review because of Claim.
	Claimants []id.Account
	Claim     Reason
}

// A Ruling is what becomes of those of a person's legacy accounts that have no live link. Live links
// stay, unless the outcome is Excluded. At most one of LinkTo and Candidates, for review, is set.
type Ruling struct {
	Reason     Reason
	LinkTo     id.Account
	Candidates []id.Account
}

// Rule weighs a match against what was decided before.
func Rule(s Situation) Ruling {
	open := slices.DeleteFunc(slices.Clone(s.Candidates), func(a id.Account) bool { return slices.Contains(s.Refused, a) })
	everyone := slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Linked, s.Suspended, s.Claimants, open))))
	review := func(reason Reason) Ruling { return Ruling{Reason: reason, Candidates: everyone} }
	matched := ReasonOf(s.Match)
	switch linked := len(s.Linked) > 0; {
	case s.Match.Outcome() == match.Excluded:
		return Ruling{Reason: matched}
	case len(s.Claimants) > 0:
		return review(s.Claim)
	case len(s.Suspended) > 0:
		return review(MadeWhileMerged)
	case linked && len(everyone) > 1:
		return review(ReasonOf(match.SeveralCandidates))
	case linked && (s.Match == match.PersonKeyDiffers && !s.Vouched && len(open) > 0):
		return review(matched)
	case linked && slices.Contains(s.Refused, s.Linked[0]):
		return Ruling{Reason: Refused}
	case linked && s.Objection != "":
		return review(s.Objection)
	case linked && s.Reissued:
		return review(Reissued)
	case linked:
		return Ruling{Reason: ByLegacyMerge, LinkTo: s.Linked[0]}
	case len(s.Candidates) == 0:
		return Ruling{Reason: matched}
	case len(open) == 0:
		return Ruling{Reason: Refused}
	case s.Match.Outcome() == match.Review:
		return review(matched)
	case s.Taken:
		return review(ReasonOf(match.RivalAccounts))
	case s.Reissued:
		return review(Reissued)
	case s.RivalErased:
		return review(RivalErased)
	case s.Renamed:
		return review(NameChanged)
	}
	return Ruling{Reason: matched, LinkTo: open[0]}
}
