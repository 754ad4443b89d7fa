package merging

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// suspendLinks sends the links made since the reservation to review. They rest on what both sides
// showed together, so nobody can tell which side they belong to.
func (j *job) suspendLinks() {
	m := j.merge
	made := slices.DeleteFunc(slices.Collect(j.Links.Scan(store.AllLinks.Of(j.target().Members(), store.Filter{}))), func(l *link.Link) bool {
		return l.Tick < m.Reservation.At || j.StateOf(l) == link.Reverted
	})
	for _, l := range made {
		if j.StateOf(l) == link.Live {
			j.Announce(feed.OfLink(feed.Unlinked, string(l.System), string(l.Ref()), m.Target))
		}
		l.Suspended = true
		j.Links.Put(l)

		review := j.Reviews.Get(l.Person)
		if review == nil {
			review = &link.Review{Person: l.Person, System: l.System}
		}
		candidates, absorbed := []id.Account{m.Source, m.Target}, review.Absorbed
		if review.Open {
			candidates = append(candidates, review.Candidates...)
		}
		if l.Legacy != l.Person && !slices.Contains(absorbed, l.Legacy) {
			absorbed = append(slices.Clone(absorbed), l.Legacy)
		}
		slices.Sort(candidates)
		review.Raise(link.Ruling{Reason: link.MadeWhileMerged, Candidates: slices.Compact(candidates)}, absorbed, l.Batch, j.Now)
		review.Batch = l.Batch // so that no revert drops the case and leaves the link
		j.Reviews.Put(review)
	}
}
