package linking

import (
	"cmp"
	"context"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

// takeAhead is how many cases are tried at once, and so how many reviewers may ask in one moment.
const takeAhead = 64

// TakeNext keeps the first free case for the caller, for link.TakeTime, and returns it.
func (s *Links) TakeNext(ctx context.Context, caller access.Caller, system link.System) (Case, error) {
	if err := cmp.Or(caller.May(access.ReviewLinks), id.CheckOptional("system", system)); err != nil {
		return Case{}, err
	}
	free, err := read(ctx, s, func(tx *session) ([]*link.Review, error) {
		return tx.OpenReviews(store.Queue{System: system, FreeAt: tx.Now, AfterRank: firstRank}, takeAhead), nil
	})
	if err != nil {
		return Case{}, err
	}
	for _, seen := range free {
		taken, err := write(ctx, s, func(tx *session) (bool, error) {
			r := tx.Reviews.Get(seen.Person)
			if r == nil || !r.Open || r.TakenBy(tx.Now) != "" {
				return false, nil
			}
			r.Reviewer, r.TakenUntil = caller.Name, tx.Now.Add(link.TakeTime)
			tx.Reviews.Put(r)
			return true, nil
		})
		if err != nil {
			return Case{}, err
		}
		if taken {
			return s.Case(ctx, caller, seen.Person)
		}
	}
	return Case{}, problem.New(problem.NotFound, "no open case is free: there is nothing to review now")
}

// LastTaken returns the case near the head of the queue that the caller took last, or "".
func (s *Links) LastTaken(ctx context.Context, caller access.Caller) (link.Legacy, error) {
	const head = 1000
	if err := caller.May(access.ReviewLinks); err != nil {
		return "", err
	}
	return read(ctx, s, func(tx *session) (link.Legacy, error) {
		last := &link.Review{}
		for _, r := range tx.OpenReviews(store.Queue{AfterRank: firstRank}, head) {
			if r.TakenBy(tx.Now) == caller.Name && r.TakenUntil >= last.TakenUntil {
				last = r
			}
		}
		return last.Person, nil
	})
}

// Ask moves a case to the head of the queue, because its customer has asked.
func (s *Links) Ask(ctx context.Context, caller access.Caller, reviewID link.Legacy) error {
	if err := caller.May(access.AnnotateLinks); err != nil {
		return err
	}
	return s.do(ctx, func(tx *session) error {
		r, err := tx.findReview(reviewID)
		if err == nil && r.Open {
			r.Hurry(tx.Now)
			tx.Reviews.Put(r)
			tx.Record(caller.Did("review.ask", string(reviewID), ""))
		}
		return err
	})
}

// A Decision closes a case.
type Decision struct {
	AccountID       *id.Account `json:"account_id" nullable:"true" doc:"The account to link the case's legacy accounts to, or null for none. Every other candidate is ruled out for good."`
	Reason          string      `json:"reason" minLength:"1" maxLength:"2000" doc:"Goes into the audit log, encrypted."`
	ExpectedVersion int64       `json:"expected_version,omitempty" doc:"Refuses the decision if the case has changed since."`
	// Seen, if set, is the Case's. It refuses the decision if a compared record has changed since, and
	// makes a repeat ErrRepeated.
	Seen string `json:"-"`
}

// ErrRepeated says that the caller has made this very decision before.
var ErrRepeated = problem.New(problem.WrongState, "you have decided this case in that way already: go on to the next")

// Decide closes a case. The link that it makes is live at once.
func (s *Links) Decide(ctx context.Context, caller access.Caller, reviewID link.Legacy, d Decision) (Review, error) {
	var chosen id.Account
	var invalid error
	if d.AccountID != nil {
		chosen, invalid = *d.AccountID, id.Check("account_id", *d.AccountID)
	}
	if err := cmp.Or(caller.May(access.ReviewLinks), invalid, requireReason(d.Reason)); err != nil {
		return Review{}, err
	}
	return write(ctx, s, func(tx *session) (Review, error) {
		r, err := tx.findReview(reviewID)
		if err != nil {
			return Review{}, err
		}
		switch holder := r.TakenBy(tx.Now); {
		case !r.Open && r.Chosen == chosen && r.Reviewer == caller.Name:
			if d.Seen != "" {
				return Review{}, ErrRepeated
			}
			return tx.reviewView(r), nil
		case !r.Open:
			return Review{}, problem.New(problem.WrongState, "%q has decided this case already: unlink or link by hand to change the outcome", r.Reviewer)
		case holder != "" && holder != caller.Name:
			return Review{}, problem.New(problem.ReviewTaken, "%q has taken this case: take the next one", holder)
		case d.ExpectedVersion != 0 && d.ExpectedVersion != r.Version:
			return Review{}, problem.New(problem.VersionConflict, "the case is at version %d, not %d: read it again", r.Version, d.ExpectedVersion)
		case d.Seen != "" && d.Seen != tx.caseFingerprint(r):
			return Review{}, errRecordsChanged
		}
		c := tx.catalog()
		if err := tx.choose(c, caller, tx.personOf(c, tx.LegacyAccounts.Get(reviewID)), chosen, link.ByReview); err != nil {
			return Review{}, err
		}
		tx.Record(caller.Did("review.decide", string(reviewID), cmp.Or(string(chosen), "nobody")+": "+d.Reason))
		return tx.reviewView(r), nil
	})
}

// choose links a person to an account, or to none, in place of any other link. It closes their case
// and rules out its other candidates.
func (tx *session) choose(c *catalog, caller access.Caller, members []*store.LegacyAccount, chosen id.Account, rule link.Reason) error {
	var own []id.Account
	if chosen != "" {
		_, representative, err := tx.Resolve(chosen)
		if err != nil {
			return err
		}
		if tx.currentRecord(representative.ID).Status == match.Withdrawn {
			return problem.New(problem.WrongState, "account %q was withdrawn or erased, so nothing can be linked to it: choose another", chosen)
		}
		own = representative.Members()
		tx.Tick(chosen) // so that a first import that is running looks at the account again
	}
	survivor := members[0]
	if r := tx.openReview(survivor); r != nil {
		for _, candidate := range r.Candidates {
			if !slices.Contains(own, candidate) {
				tx.part(members, candidate)
			}
		}
		r.Open, r.Reviewer, r.Chosen = false, caller.Name, chosen
		tx.Reviews.Put(r)
	}
	for _, m := range members {
		old := tx.Links.Get(m.Hash)
		if old != nil && !slices.Contains(own, old.Origin) {
			tx.part(members, old.Origin)
			old = nil
		}
		if chosen == "" {
			continue
		}
		m.Refused = slices.DeleteFunc(m.Refused, func(a id.Account) bool { return slices.Contains(own, a) })
		tx.LegacyAccounts.Put(m)
		made := tx.newLink(m.Hash, survivor.Hash, m.System, chosen, 0, rule)
		if tx.userOf(old) != nil {
			old.Batch, old.Rule = 0, rule // It was live all along, and now outlasts its batch.
			tx.Links.Put(old)
			continue
		}
		if old != nil {
			made.Secret = old.Secret
		}
		tx.addLink(made)
	}
	tx.settle(&occasion{catalog: c}, seeds{legacy: []link.Legacy{survivor.Hash}})
	return nil
}
