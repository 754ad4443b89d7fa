package linking

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

const firstRank = math.MinInt64

// A Review is the case of one legacy person.
type Review struct {
	ID          link.Legacy  `json:"id"`
	System      link.System  `json:"system"`
	LegacyIDs   []match.ID   `json:"legacy_ids" doc:"The survivor, then the legacy accounts that were merged into it."`
	Candidates  []id.Account `json:"candidates"`
	Claimants   []id.Account `json:"claimants,omitempty" doc:"The candidates that have claimed it with a proof."`
	Reason      link.Reason  `json:"reason"`
	Explanation string       `json:"explanation"`
	State       string       `json:"state" enum:"open,decided"`
	Version     int64        `json:"version" doc:"Rises whenever the candidates or the reason change."`
	OpenedAt    time.Time    `json:"opened_at"`
	AskedAt     time.Time    `json:"asked_at,omitzero" doc:"When the customer last signed in or asked."`
	Reviewer    string       `json:"reviewer,omitempty" doc:"Who has taken the case, or has decided it."`
	TakenUntil  time.Time    `json:"taken_until,omitzero"`
	AccountID   id.Account   `json:"account_id,omitempty" doc:"The account that it was decided for."`
}

// A Case is a review with its evidence.
type Case struct {
	Review
	Legacy  []Evidence     `json:"legacy"`
	Current []Candidate    `json:"current" doc:"Each candidate, compared with the first legacy account."`
	Rivals  []FoundAccount `json:"rivals" doc:"The system's other legacy accounts that match a candidate, or are linked to one."`
	// Seen changes whenever the version or a compared record does.
	Seen string `json:"-"`
}

func (tx *session) reviewView(r *link.Review) Review {
	view := Review{
		ID: r.Person, System: r.System, Candidates: r.Candidates, Claimants: r.Claimants, Reason: r.Reason, Explanation: r.Reason.Words(),
		State: "open", Version: r.Version, OpenedAt: r.OpenedAt.UTC(), AskedAt: tick.Time(-r.Rank).UTC(), AccountID: r.Chosen,
	}
	for _, hash := range r.Members() {
		if row := tx.LegacyAccounts.Get(hash); row != nil { // A running import may not have reached it.
			view.LegacyIDs = append(view.LegacyIDs, tx.openLegacy(row).ID)
		}
	}
	if view.Reviewer = r.TakenBy(tx.Now); view.Reviewer != "" {
		view.TakenUntil = r.TakenUntil.UTC()
	} else if !r.Open {
		view.State, view.Reviewer = "decided", r.Reviewer
	}
	return view
}

func (tx *session) findReview(reviewID link.Legacy) (*link.Review, error) {
	if id.Check("", reviewID) == nil {
		if r := tx.Reviews.Get(reviewID); r != nil {
			return r, nil
		}
	}
	return nil, problem.New(problem.NotFound, "no case has that id: newer data may have settled it, so list the reviews again")
}

// Reviews lists the open cases of a system, or of all: first those whose customer has signed in or
// asked, the latest first.
func (s *Links) Reviews(ctx context.Context, caller access.Caller, system link.System, at ledger.PageAt) (ledger.Page[Review], error) {
	return disclose(ctx, s, caller, access.ReviewLinks, "review.list", func(tx *session, entry *audit.Record) (none ledger.Page[Review], err error) {
		queue := store.Queue{System: system, AfterRank: firstRank}
		if at.After != "" {
			rank, person, _ := strings.Cut(string(at.After), " ")
			if queue.AfterRank, err = strconv.ParseInt(rank, 10, 64); err != nil || id.Check("", person) != nil {
				return none, store.ErrBadCursor
			}
			queue.AfterPerson = link.Legacy(person)
		}
		if err := id.CheckOptional("system", system); err != nil {
			return none, err
		}
		entry.Subject = string(system)
		reviews := tx.OpenReviews(queue, at.Limit+1)
		for _, r := range reviews {
			for _, hash := range r.Members() {
				tx.LegacyAccounts.Want(hash)
			}
		}
		return ledger.PageOf(reviews, at, func(r *link.Review) store.Cursor { return store.Cursor(fmt.Sprint(r.Rank, " ", r.Person)) }, tx.reviewView), nil
	})
}

// Case returns a review with the evidence side by side.
func (s *Links) Case(ctx context.Context, caller access.Caller, reviewID link.Legacy) (Case, error) {
	return disclose(ctx, s, caller, access.ReviewLinks, "review.read", func(tx *session, entry *audit.Record) (Case, error) {
		r, err := tx.findReview(reviewID)
		if err != nil {
			return Case{}, err
		}
		entry.Subject = string(reviewID)
		view, c := Case{Review: tx.reviewView(r), Seen: tx.caseFingerprint(r)}, tx.circle(&occasion{catalog: tx.catalog()}, r.System, seeds{legacy: r.Members()})
		for _, hash := range r.Members() {
			if m := c.members[hash]; m != nil {
				view.Legacy = append(view.Legacy, evidenceOf(&m.record))
			}
		}
		for _, candidate := range r.Candidates {
			view.Current = append(view.Current, tx.candidate(&c.members[r.Person].record, candidate))
		}
		people, err := c.decide()
		for _, p := range people {
			contends := slices.ContainsFunc(p.Candidates, func(a match.ID) bool { return slices.Contains(r.Candidates, id.Account(a)) })
			rival := tx.viewOf(p.members[0].LegacyAccount)
			if !p.has(r.Person) && (contends || slices.Contains(r.Candidates, rival.AccountID)) {
				view.Rivals = append(view.Rivals, FoundAccount{rival, evidenceOf(&p.members[0].record)})
			}
		}
		return view, err
	})
}
