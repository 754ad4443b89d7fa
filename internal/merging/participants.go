package merging

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/merge"
)

const participants ledger.Systems[registry.Entry] = "participant"

// AddParticipant gives an outside system a step in every merge that is confirmed from now on. It
// replaces one of the same name, in running merges too. A service that is given no secret keeps its
// old one or gets a new one, which is returned.
func (s *Merges) AddParticipant(ctx context.Context, caller access.Caller, name string, entry registry.Entry) (secret string, err error) {
	fresh := outbound.NewSecret()
	err = participants.Put(ctx, s.ledger, caller, name, func(_ *ledger.Tx, old registry.Entry) registry.Entry {
		added := entry
		if added.URL != "" {
			added.Secret = cmp.Or(entry.Secret, old.Secret, fresh)
		}
		secret = added.Secret
		return added
	})
	return secret, err
}

// RemoveParticipant ends all calls to a participant. A merge or undo that still needs it stalls.
func (s *Merges) RemoveParticipant(ctx context.Context, caller access.Caller, name string) error {
	return participants.Remove(ctx, s.ledger, caller, name, nil)
}

// A Participant is a configured one, without its secrets.
type Participant struct {
	Name string
	// Origin is a service's scheme and host. It is empty for a database.
	Origin string
	// Merges counts those that are at its step, and Stalled those of them that need an operator.
	Merges, Stalled int64
}

// Participants lists the participants in the order of their steps.
func (s *Merges) Participants(ctx context.Context, caller access.Caller) ([]Participant, error) {
	if err := caller.May(access.ReadMerges); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (list []Participant, err error) {
		roster, _, err := participants.Load(tx)
		for _, name := range slices.Sorted(maps.Keys(roster)) {
			p := Participant{Name: name}
			if address := roster[name].URL; address != "" {
				p.Origin = outbound.Origin(address)
			}
			p.Merges, p.Stalled = tx.CountMergesAt(name)
			list = append(list, p)
		}
		return list, err
	})
}

// ResumeParticipant resumes the merges that have stalled at a participant's step, and counts them.
func (s *Merges) ResumeParticipant(ctx context.Context, caller access.Caller, name string) (resumed int64, err error) {
	// Counting first bounds the loop, although merges may stall again while it runs.
	total, err := ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (int64, error) {
		_, stalled := tx.CountMergesAt(name)
		return stalled, caller.May(access.ResumeMerges)
	})
	for err == nil && resumed < total {
		var page []*merge.Merge
		page, err = ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) ([]*merge.Merge, error) { return tx.MergesAt(name, 0, 0, pageItems), nil })
		if len(page) == 0 {
			break
		}
		for _, m := range page {
			if _, err := s.Resume(ctx, caller, m.ID); err != nil {
				return resumed, err
			}
			resumed++
		}
	}
	return resumed, err
}

// Close gives up the connections to participants.
func (s *Merges) Close() { s.registry.Close() }
