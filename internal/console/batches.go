package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

func (c *console) batchRoutes() {
	const path = batchesPath + "/{id}"
	c.handle("GET "+batchesPath, access.ReviewLinks, (*visit).showBatches)
	c.handle("GET "+path, access.ReviewLinks, (*visit).showBatch)
	c.handle("GET "+path+"/sample", access.ReviewLinks, (*visit).showSample)
	c.handle("POST "+path+"/sample", access.ReviewLinks, (*visit).judge)
	c.dialog(path+"/draw", access.RunMigration, (*visit).drawSample)
	c.dialog(path+"/release", access.RunMigration, (*visit).release)
	c.dialog(path+"/revert", access.RunMigration, (*visit).revert)
}

type batchView struct {
	linking.Batch
	Path   string
	Total  int
	Shares []share
	// Sample sums the rules' tallies.
	Sample link.Tally
}

// A share is an outcome's part of a batch, or a reason's. Offset and Width are percentages.
type share struct {
	Name          string
	Count         int
	Offset, Width float64
	Reasons       []share
}

// Judged and Pending divide the sample.
func (b batchView) Judged() int64  { return b.Sample.Right + b.Sample.Wrong }
func (b batchView) Pending() int64 { return b.Sample.Sampled - b.Judged() }

func viewBatch(b linking.Batch) batchView {
	view := batchView{Batch: b, Path: fmt.Sprint(batchesPath, "/", b.ID)}
	most := 1
	for _, count := range b.Outcomes {
		view.Total, most = view.Total+count, max(most, count)
	}
	reasons := slices.SortedFunc(maps.Keys(b.Outcomes), func(x, y link.Reason) int { return cmp.Or(b.Outcomes[y]-b.Outcomes[x], cmp.Compare(x, y)) })
	offset := 0.0
	for _, outcome := range []match.Outcome{match.Linked, match.Review, match.Unmatched, match.Excluded} {
		s := share{Name: string(outcome), Offset: offset}
		for _, reason := range reasons {
			if count := b.Outcomes[reason]; reason.Outcome() == outcome {
				const thinnest = 0.5
				s.Count, s.Reasons = s.Count+count, append(s.Reasons, share{Name: string(reason), Count: count, Width: max(thinnest, 100*float64(count)/float64(most))})
			}
		}
		if s.Count > 0 {
			s.Width = 100 * float64(s.Count) / float64(view.Total)
			view.Shares, offset = append(view.Shares, s), offset+s.Width
		}
	}
	for _, rule := range b.Rules {
		view.Sample.Sampled += rule.Sampled
		view.Sample.Right += rule.Right
		view.Sample.Wrong += rule.Wrong
	}
	return view
}

func (v *visit) showBatches() error {
	page, err := v.Links.NewestBatches(v.ctx, v.caller, v.pageAt())
	if err != nil {
		return err
	}
	list := listing[batchView]{Pager: v.pager(page.Next)}
	for _, b := range page.Items {
		list.Items = append(list.Items, viewBatch(b))
	}
	return show(v, "batches", heading{Title: say("nav.batches"), Lead: say("batches.lead")}, list)
}

func (v *visit) batch() (batchView, error) {
	number, err := strconv.ParseInt(v.PathValue("id"), 10, 64)
	if err != nil {
		return batchView{}, errNoPage
	}
	b, err := v.Links.BatchAtAGlance(v.ctx, v.caller, link.BatchID(number))
	return viewBatch(b), err
}

func (b batchView) stands() bool { return b.State == link.BatchStaged || b.State == link.BatchReleased }

func (b batchView) title() phrase {
	return say("batch.title", "Batch", fmt.Sprint(b.ID), "System", string(b.System))
}

func (v *visit) showBatch() error {
	b, err := v.batch()
	if err != nil {
		return err
	}
	h := heading{
		Title: b.title(), Up: place{Label: say("nav.batches"), Href: batchesPath},
		Badges: []badge{badgeOf("batch.state", b.State)}, Live: b.State == link.BatchImporting,
	}
	if b.State != link.BatchReverted {
		h.offer(v, access.RunMigration, "batch.revert", b.Path+"/revert", "")
	}
	// The next thing to do stands out.
	next := "release"
	if b.Pending() > 0 {
		next = "check"
	} else if b.Sample.Sampled == 0 && len(b.Rules) > 0 && b.State == link.BatchStaged {
		next = "draw"
	}
	look := map[string]string{next: "primary"}
	if b.stands() && len(b.Rules) > 0 {
		h.offer(v, access.RunMigration, "batch.draw", b.Path+"/draw", look["draw"])
	}
	if b.State == link.BatchStaged || b.stands() && len(b.HeldBack) > 0 {
		h.offer(v, access.RunMigration, "batch.release", b.Path+"/release", look["release"])
	}
	if b.stands() && b.Pending() > 0 {
		h.offer(v, access.ReviewLinks, "batch.check", b.Path+"/sample", look["check"])
	}
	return show(v, "batch", h, b)
}
