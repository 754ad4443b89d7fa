package linking

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// DrawSample fills a batch's sample up to size random links of each rule. Drawing again never
// replaces one, so a sample cannot be redrawn until it passes.
func (s *Links) DrawSample(ctx context.Context, caller access.Caller, batchID link.BatchID, size int) (Batch, error) {
	if err := caller.May(access.RunMigration); err != nil {
		return Batch{}, err
	}
	if size < 1 || size > link.MaxSampleSize {
		return Batch{}, problem.Invalid("size is %d: draw from 1 to %d links of each rule", size, link.MaxSampleSize)
	}
	err := s.do(ctx, func(tx *session) error {
		tx.LockCatalog()
		if _, err := tx.findBatch(batchID, link.BatchStaged, link.BatchReleased); err != nil {
			return err
		}
		for rule, tally := range tx.Tallies(batchID) {
			links := tx.LinksByRule(batchID, rule, "", size)
			for _, l := range links {
				tx.Samples.Want(link.SampleID{Batch: batchID, Person: l.Person})
			}
			for _, l := range links {
				if place := (link.SampleID{Batch: batchID, Person: l.Person}); tally.Sampled < int64(size) && tx.Samples.Get(place) == nil {
					tally.Sampled++
					tx.Samples.Put(&link.Sample{SampleID: place, Rule: rule, Account: l.Origin, Verdict: link.Pending})
				}
			}
		}
		tx.Record(caller.Did("batch.sample", batchSubject(batchID), fmt.Sprintf("%d of each rule", size)))
		return nil
	})
	if err != nil {
		return Batch{}, err
	}
	return s.Batch(ctx, caller, batchID)
}

// A SampledLink is a link to be checked, with the two accounts side by side.
type SampledLink struct {
	ID       link.Legacy  `json:"id"`
	Rule     link.Reason  `json:"rule"`
	Verdict  link.Verdict `json:"verdict" enum:"pending,right,wrong"`
	Reviewer string       `json:"reviewer,omitempty"`
	Legacy   Evidence     `json:"legacy"`
	Current  Candidate    `json:"current"`
	// Seen changes whenever one of the two records does.
	Seen string `json:"-"`
}

// Sample lists a batch's sample: the links with a verdict, or with none given all.
func (s *Links) Sample(ctx context.Context, caller access.Caller, batchID link.BatchID, verdict link.Verdict, at ledger.PageAt) (ledger.Page[SampledLink], error) {
	return disclose(ctx, s, caller, access.ReviewLinks, "batch.read_sample", func(tx *session, entry *audit.Record) (none ledger.Page[SampledLink], _ error) {
		if id.CheckOptional("", at.After) != nil {
			return none, store.ErrBadCursor
		}
		if _, err := tx.findBatch(batchID); err != nil {
			return none, err
		}
		entry.Subject = batchSubject(batchID)
		samples := tx.SamplesAfter(link.SampleID{Batch: batchID, Person: link.Legacy(at.After)}, verdict, at.Limit+1)
		tx.load(func() {
			for _, sample := range samples {
				tx.LegacyAccounts.Want(sample.Person)
				tx.wantAccount(sample.Account)
			}
		})
		return ledger.PageOf(samples, at, func(s *link.Sample) store.Cursor { return store.Cursor(s.Person) }, func(s *link.Sample) SampledLink {
			legacy := tx.openLegacy(tx.LegacyAccounts.Get(s.Person))
			seen := tx.fingerprint([]link.Legacy{s.Person}, s.Account)
			return SampledLink{s.Person, s.Rule, s.Verdict, s.Reviewer, evidenceOf(&legacy), tx.candidate(&legacy, s.Account), seen}
		}), nil
	})
}

// Judge records a verdict on a sampled link. A wrong one ends that link for good, and holds back its
// rule, in a released batch too.
func (s *Links) Judge(ctx context.Context, caller access.Caller, place link.SampleID, verdict link.Verdict, note string) error {
	return s.judge(ctx, caller, place, verdict, note, nil)
}

// JudgePending is Judge for someone who saw no verdict, and so must not replace one. It is refused
// unless the records are those that were seen.
func (s *Links) JudgePending(ctx context.Context, caller access.Caller, place link.SampleID, verdict link.Verdict, note, seen string) error {
	return s.judge(ctx, caller, place, verdict, note, &seen)
}

func (s *Links) judge(ctx context.Context, caller access.Caller, place link.SampleID, verdict link.Verdict, note string, seen *string) error {
	if err := caller.May(access.ReviewLinks); err != nil {
		return err
	}
	if verdict != link.Right && verdict != link.Wrong {
		return problem.Invalid("verdict is neither right nor wrong: send one of those")
	}
	return s.do(ctx, func(tx *session) error {
		tx.LockCatalog()
		batch, err := tx.findBatch(place.Batch, link.BatchStaged, link.BatchReleased)
		if err != nil {
			return err
		}
		var sample *link.Sample
		if id.Check("", place.Person) == nil {
			sample = tx.Samples.Get(place)
		}
		switch {
		case sample == nil:
			return problem.New(problem.NotFound, "the sample of batch %d has no link with that id: list the sample", place.Batch)
		case sample.Verdict == verdict:
			return nil
		case sample.Verdict != link.Pending && seen != nil:
			return problem.New(problem.VersionConflict, "%q has judged that link meanwhile: read the sample again", sample.Reviewer)
		case seen != nil && *seen != tx.fingerprint([]link.Legacy{sample.Person}, sample.Account):
			return errRecordsChanged
		case sample.Verdict == link.Wrong:
			return problem.New(problem.WrongState, "that link was judged wrong and has ended: link the pair by hand, and lift the rule when you release")
		}
		sample.Verdict, sample.Reviewer = verdict, caller.Name
		tx.Samples.Put(sample)
		tx.Record(caller.Did("batch.judge_"+string(verdict), batchSubject(place.Batch), string(place.Person)+" "+note))
		if verdict == link.Wrong {
			tx.holdBack(batch, sample)
		}
		return nil
	})
}

func (tx *session) holdBack(batch *link.Batch, sample *link.Sample) {
	c := tx.catalog()
	members := tx.personOf(c, tx.LegacyAccounts.Get(sample.Person))
	tx.part(members, tx.Representative(sample.Account).ID, sample.Account)
	if batch.Releases(sample.Rule) {
		tx.announceBatch(feed.LinksHeldBack, batch)
	}
	batch.HoldBack(sample.Rule)
	tx.Batches.Put(batch)
	c.Systems[batch.System].Held[sample.Rule] = batch.ID
	tx.putCatalog(c)
	tx.settle(&occasion{catalog: c}, seeds{legacy: []link.Legacy{sample.Person}})
}
