package console

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A moment is an event, a turn in a merge's life or a link. Kind says which.
type moment struct {
	At    time.Time
	Kind  string
	Event ledger.PastEvent
	Merge merging.Merge
	Link  linking.LegacyAccount
}

// fillTimeline pages by events. Each page also gets the merges and links from its oldest event up to
// where the page before it ended.
func (v *visit) fillTimeline(view *accountView) error {
	events, err := v.Ledger.Timeline(v.ctx, v.caller, view.ID, v.pageAt())
	if err != nil {
		return err
	}
	since, until := tick.Time(0), tick.Never
	if micros, err := strconv.ParseInt(v.query("until"), 10, 64); err == nil {
		until = tick.Time(micros)
	}
	if events.Next != "" {
		since = min(until, tick.Of(events.Items[len(events.Items)-1].At))
	}
	moments := slices.DeleteFunc(milestones(view), func(m moment) bool { return m.At.IsZero() || tick.Of(m.At) < since || tick.Of(m.At) >= until })
	for _, e := range events.Items {
		moments = append(moments, moment{At: e.At, Kind: "event", Event: e})
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return b.At.Compare(a.At) })
	view.Timeline = listing[moment]{moments, v.pager(events.Next, "until", fmt.Sprint(since))}
	return nil
}

func milestones(view *accountView) (moments []moment) {
	for _, m := range view.Merges {
		moments = append(moments,
			moment{At: m.SplitAt, Kind: "split", Merge: m.Merge},
			moment{At: m.ConfirmedAt, Kind: "merged", Merge: m.Merge},
			moment{At: m.CreatedAt, Kind: "proposed", Merge: m.Merge})
	}
	for _, l := range view.Links {
		moments = append(moments, moment{At: l.LinkedAt, Kind: "linked", Link: l})
	}
	return moments
}
