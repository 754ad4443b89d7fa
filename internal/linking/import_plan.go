package linking

import (
	"context"
	"fmt"
	"math"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

// A plan is what an import makes of the batches before it.
type plan struct {
	catalog *catalog
	batch   *link.Batch
	digest  string
	// reverted has the system's reverted batches, whose accounts count as changed.
	reverted map[link.BatchID]bool
	// repeat says that the batch is finished already, and the files change no account.
	repeat bool
	// revisit has the unchanged rows decided too, and sweep every legacy account that is stored.
	revisit, sweep bool
}

// prepare checks the files as wholes, compares them with what is stored, and chooses the batch.
func (im *importer) prepare(ctx context.Context) error {
	var batches []*link.Batch
	var anyAccount bool
	err := im.look(ctx, func(tx *session) {
		im.catalog, batches = tx.catalog(), tx.BatchesAfter(0, math.MaxInt32)
		anyAccount = len(tx.AccountsChangedSince(0, "", 1)) > 0
	})
	if err != nil {
		return err
	}
	if _, imported := im.catalog.Systems[im.System]; !imported && im.noOrderAccounts != nil {
		return im.noOrderAccounts
	}
	advance := im.Progress.start("matching", 1)
	if im.matched, err = match.Match(im.legacy.matchPages(), im.current.matchPages(), im.catalog.known(), im.ledger.Now().UTC()); err != nil {
		return im.Locate(err)
	}
	advance(1)
	im.report.Known = im.matched.Known
	im.catalog.learn(im.matched.Known)
	im.digest = im.ledger.Vault.Fingerprint(digestPurpose, fmt.Sprint(im.legacy.digest, im.current.digest))

	var last *link.Batch
	stagedBefore := false
	im.reverted = map[link.BatchID]bool{}
	for _, batch := range batches {
		if batch.System == im.System {
			stagedBefore, last = stagedBefore || last != nil && last.State == link.BatchStaged, batch
			if batch.State == link.BatchReverted {
				im.reverted[batch.ID] = true
			}
		}
	}
	if err := im.compare(ctx); err != nil {
		return err
	}
	im.choose(last, stagedBefore)
	if im.DryRun && anyAccount {
		im.batch.First = false // The files' own match is exact only once it has been stored and rechecked.
	}
	if !im.batch.First || im.repeat {
		im.matched = nil
	}
	return nil
}

// choose finishes the system's last batch if that was cut off, and makes no new one for a repeat.
func (im *importer) choose(last *link.Batch, stagedBefore bool) {
	legacy, current := im.report.LegacyTotals, im.report.CurrentTotals
	unchanged := legacy.New+legacy.Changed+current.New+current.Changed == 0
	switch {
	case last == nil:
	case last.State == link.BatchImporting:
		if im.batch, im.revisit = last, true; last.Digest != im.digest {
			// There is no telling what the other files had stored and left undecided.
			im.sweep, last.Digest, last.First = true, "", false
		}
		return
	case last.State != link.BatchReverted && last.Digest == im.digest && unchanged && (!im.Release || !stagedBefore):
		im.batch, im.repeat = last, true
		return
	default:
		im.revisit = len(im.reverted) > 0 || im.Release && (stagedBefore || last.State == link.BatchStaged)
	}
	im.batch = &link.Batch{
		ID: im.catalog.LastBatch + 1, System: im.System, State: link.BatchImporting,
		BatchRecord: link.BatchRecord{Digest: im.digest, First: last == nil, StartedAt: im.ledger.Now()},
	}
}

func (im *importer) begin(ctx context.Context) error {
	if im.catalog.add(im.batch, im.legacy.withPassword); im.DryRun || im.repeat {
		return nil
	}
	return im.page(ctx, func(tx *session) {
		tx.LockCatalog()
		c := tx.catalog()
		c.Region, c.CommonBirths, c.NewestActivity = im.Region, im.catalog.CommonBirths, im.catalog.NewestActivity
		c.add(im.batch, im.legacy.withPassword)
		tx.putCatalog(c)
		im.putBatch(tx)
	})
}

// putBatch saves the importing batch, unless an operator has reverted it meanwhile.
func (im *importer) putBatch(tx *session) {
	if stored := tx.Batches.Get(im.batch.ID); stored != nil && stored.State == link.BatchReverted {
		must(stored, problem.New(problem.WrongState, "batch %d was reverted while it was imported: run the import again for a new one", stored.ID))
	}
	tx.Batches.Put(new(*im.batch))
}

func (im *importer) finish(ctx context.Context) error {
	im.countOutcomes()
	if im.DryRun {
		return im.do(ctx, func(tx *session) error {
			tx.Record(im.caller.Did("batch.dry_run", string(im.System), ""))
			return nil
		})
	}
	if !im.repeat {
		im.batch.State, im.batch.Digest, im.batch.Outcomes = link.BatchStaged, im.digest, im.report.Outcomes
	}
	err := im.page(ctx, func(tx *session) {
		if tx.LockCatalog(); !im.repeat {
			im.putBatch(tx)
		}
		tx.Record(im.caller.Did("batch.import", batchSubject(im.batch.ID),
			fmt.Sprintf("%s: legacy %+v, current %+v", im.System, im.report.LegacyTotals, im.report.CurrentTotals)))
	})
	if err != nil || !im.Release || im.batch.State != link.BatchStaged {
		return err
	}
	// What was decided a moment ago needs no second look, and a small delta must not cost one.
	const fewShifts = 10_000
	stale := im.repeat || !im.batch.First && len(im.shifts) > fewShifts
	im.batch, err = im.release(ctx, im.caller, im.batch.ID, Release{Override: true, Reason: "import --release"}, stale)
	return err
}

func (im *importer) countOutcomes() {
	counts := map[link.Reason]int{}
	if im.matched != nil {
		for reason, n := range im.matched.Counts() {
			counts[link.ReasonOf(match.Reason(reason))] = n
		}
	}
	for hash, s := range im.shifts {
		if row, found := im.legacy.find(string(hash)); found && im.matched != nil {
			counts[link.ReasonOf(im.matched.Decision(im.legacy.inFile(row)).Reason)]--
		} else if s.before == s.after {
			continue
		}
		if counts[s.after.reason]++; s.before.outcome == match.Linked {
			im.report.Unlinked++
		}
	}
	for reason, n := range counts {
		if n == 0 {
			delete(counts, reason)
		}
	}
	im.report.Outcomes = counts
}
