package merging

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Health is a participant, with a merge whose last call to it failed, if there is one.
type Health struct {
	Participant
	Failing id.Merge
	Error   string
}

// Health judges each participant by the merges that have waited longest at its step. It calls none.
func (s *Merges) Health(ctx context.Context, caller access.Caller) ([]Health, error) {
	const looked = 16
	roster, err := s.Participants(ctx, caller)
	if err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (list []Health, _ error) {
		for _, p := range roster {
			health := Health{Participant: p}
			for _, m := range tx.MergesAt(p.Name, 0, tick.Never, looked) {
				if current := m.Current(); current.Error != "" {
					health.Failing, health.Error = m.ID, current.Error
				}
			}
			list = append(list, health)
		}
		return list, nil
	})
}
