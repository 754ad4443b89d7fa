package merging

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/merge"
)

// maxHearings bounds how often participants are asked again because the question changed meanwhile.
const maxHearings = 3

// errUnheard ends a transaction that needs the participants' previews. Callers see it only after
// the last hearing.
var errUnheard = problem.New(problem.PreviewStale, "the merge or its participants changed while those were asked: preview it again")

// A hearing is a question to the participants, and their answers. They are asked between two
// transactions, so no lock waits for them, and a merge that has none needs only the first.
type hearing struct {
	roster  registry.Roster
	version int64
	call    participant.Call
	// answers is in the order of the names, and nil until they are asked.
	answers []participant.Preview
}

// A ParticipantResult is what one outside system would move.
type ParticipantResult struct {
	Name   string              `json:"name"`
	Counts []participant.Count `json:"counts"`
}

// consult runs attempt, and again with the participants' answers if it turns out to need them.
func consult[T any](ctx context.Context, s *Merges, attempt func(*hearing) (T, error)) (T, error) {
	var h hearing
	for hearings := 0; ; hearings++ {
		result, err := attempt(&h)
		if err != errUnheard || hearings == maxHearings { //nolint:errorlint // it is never wrapped
			return result, err
		}
		h.ask(ctx, &s.registry)
	}
}

// assess adds the participants' answers to the assessment, or notes the question and returns errUnheard.
func (h *hearing) assess(tx *ledger.Tx, m *merge.Merge, browser string) (assessment, error) {
	a, err := assess(tx, m, browser)
	if err != nil {
		return a, err
	}
	roster, version, err := participants.Load(tx)
	if err != nil || len(roster) == 0 {
		return a, err
	}
	call := participant.Call{
		Merge: m.ID, Source: m.Source, Target: m.Target, Side: a.source.Members(),
		Generation: max(a.source.Generation, a.target.Generation) + 1,
	}
	if h.answers == nil || h.version != version || h.call.Generation != call.Generation || !slices.Equal(h.call.Side, call.Side) {
		*h = hearing{roster: roster, version: version, call: call}
		return a, errUnheard
	}
	for i, name := range h.names() {
		a.Participant(name, h.answers[i].Blockers, h.answers[i].Warnings)
		a.participants = append(a.participants, ParticipantResult{name, h.answers[i].Counts})
	}
	a.token = tx.Vault.Fingerprint(tokenPurpose, string(a.Digest[:]))
	return a, nil
}

func (h *hearing) names() []string { return slices.Sorted(maps.Keys(h.roster)) }

// ask asks all at once. Why one did not answer goes to the log, because customers read blockers.
func (h *hearing) ask(ctx context.Context, r *registry.Registry) {
	h.answers = make([]participant.Preview, len(h.roster))
	var asking sync.WaitGroup
	for i, name := range h.names() {
		asking.Go(func() {
			answer, err := registry.Call(ctx, r, h.roster, name, participant.Participant.Preview, h.call)
			if err != nil {
				slog.WarnContext(ctx, "a participant gave no preview", "participant", name, "merge", h.call.Merge, "error", err)
				answer = participant.Preview{Blockers: []merge.Notice{{
					Code: "participant_unreachable", Message: "A system that takes part in the merge (" + name + ") did not answer. Try again later.",
				}}}
			}
			h.answers[i] = answer
		})
	}
	asking.Wait()
}

// participantSteps names the steps that follow the release.
func (a *assessment) participantSteps() (names []merge.StepName) {
	for _, p := range a.participants {
		names = append(names, merge.ApplyStep(p.Name))
	}
	return names
}
