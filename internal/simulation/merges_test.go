package simulation

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
)

// A tracked merge is the model's, with the engine's row as last seen.
type tracked struct {
	*union
	row merge.Merge
	// holder is the runner that last worked on it.
	holder *merging.Runner
	// promised is the undo's preview, made at promisedAt.
	promised   *merging.UndoPreview
	promisedAt int64
}

func (x *tracked) running() bool {
	return slices.Contains([]merge.State{merge.Reserved, merge.Transferring, merge.Reverting, merge.Stalled}, x.row.State)
}

// call makes a call about a merge until it is answered.
func (s *history) call(do func() (merging.Merge, error)) (view merging.Merge, err error) {
	err = s.insist(func() (err error) {
		view, err = do()
		return err
	})
	return view, err
}

func (s *history) mustCall(do func() (merging.Merge, error)) merging.Merge {
	view, err := s.call(do)
	s.must(err)
	return view
}

// refusalOfPair says why two IDs cannot start a merge.
func (s *history) refusalOfPair(source, target string) problem.Code {
	m := s.model
	switch {
	case m.accounts[source] == nil || m.accounts[target] == nil:
		return problem.UnknownAccount
	case m.rep(source) == m.rep(target):
		return problem.SameAccount
	case slices.ContainsFunc(s.merges, func(x *tracked) bool {
		return x.running() && (m.anyIn(source, []string{x.source, x.target}) || m.anyIn(target, []string{x.source, x.target}))
	}):
		return problem.AccountBusy
	case m.rep(source) != source || m.rep(target) != target:
		return problem.AlreadyMerged
	}
	return ""
}

// merge takes two random accounts as far as their reservation.
func (s *history) merge() {
	s.serial++
	m, merges := s.model, s.db.merges
	x := &union{name: s.name("m", s.serial), choice: pick(s, []string{"source", "target", "both"})}
	for try := 0; try == 0 || try < 6 && s.refusalOfPair(x.source, x.target) != ""; try++ {
		x.source, x.target = pick(s, s.ids), pick(s, s.ids)
	}
	name, want := id.Merge(x.name), s.refusalOfPair(x.source, x.target)
	proposal := merging.Proposal{ID: name, Source: id.Account(x.source), Target: id.Account(x.target)}
	if want == "" && s.IntN(8) == 0 {
		proposal.Source, proposal.Target = proposal.Target, proposal.Source
	}
	_, err := s.call(func() (merging.Merge, error) { return merges.Propose(s.ctx, admin, proposal) })
	s.expect(problem.CodeOf(err) == want, "proposing %+v gives %v, want %q", proposal, err, want)
	if want != "" {
		return
	}

	for _, side := range []string{x.source, x.target} {
		proof := merging.Attestation{AccountID: id.Account(side), Method: merge.Attested, AuthenticatedAt: s.db.clock}
		if own := m.loginsOf(side); len(own) > 0 && s.IntN(3) > 0 {
			if l := pick(s, own); l.status != "dropped" {
				proof.Login, x.proven = credential(l.name), append(x.proven, l.name)
			}
		}
		s.mustCall(func() (merging.Merge, error) { return merges.Prove(s.ctx, admin, name, proof) })
	}
	selection := merging.Selection{Representative: id.Account(x.target)}
	for _, asset := range []merge.Asset{merge.Points, merge.Entitlements, merge.Coupons, merge.Logins} {
		if s.IntN(8) == 0 {
			x.left, selection.LeaveBehind = append(x.left, string(asset)), append(selection.LeaveBehind, asset)
		}
	}
	if len(m.clashes(x)) > 0 {
		selection.Logins = map[logins.Provider]logins.Choice{"g": logins.Choice(x.choice), "k": logins.Choice(x.choice)}
	}
	if x.left != nil || selection.Logins != nil || proposal.Target != selection.Representative {
		s.mustCall(func() (merging.Merge, error) { return merges.Choose(s.ctx, admin, name, selection) })
	}
	if s.IntN(12) == 0 {
		s.shelved = append(s.shelved, shelved{x, s.generations(x)})
		return
	}
	s.confirm(x)
}

// A shelved proposal was proven, at those generations, and then left.
type shelved struct {
	*union
	generations [2]int64
}

func (s *history) generations(x *union) [2]int64 {
	return [2]int64{s.model.account(x.source).generation, s.model.account(x.target).generation}
}

// checkShelved is called when every merge is undone.
func (s *history) checkShelved() {
	for _, x := range s.shelved {
		if x.generations != s.generations(x.union) {
			_, err := s.db.merges.Preview(s.ctx, admin, id.Merge(x.name))
			s.expect(problem.CodeOf(err) == problem.ProofRequired, "the proofs of %s should be void, but its preview gives %v", x.name, err)
		}
	}
}

func (s *history) confirm(x *union) {
	m, name := s.model, id.Merge(x.name)
	s.log("confirm %s: %s into %s, leaving %v, proving %v, keeping %s", x.name, x.source, x.target, x.left, x.proven, x.choice)
	preview, err := s.db.merges.Preview(s.ctx, admin, name)
	s.must(err)
	blocked := m.accounts[x.source].frozen || m.accounts[x.target].frozen || slices.ContainsFunc(s.merges, func(old *tracked) bool {
		pair := []string{old.source, old.target}
		return s.isOpen(old) && (m.anyIn(x.source, pair) || m.anyIn(x.target, pair))
	})
	_, err = s.call(func() (merging.Merge, error) { return s.db.merges.Confirm(s.ctx, admin, name, preview.PreviewToken) })
	if blocked {
		s.expect(len(preview.Blockers) > 0 && problem.CodeOf(err) == problem.Blocked, "it should be blocked, but: %v", err)
		return
	}
	s.must(err)
	s.merges = append(s.merges, &tracked{union: x})
	s.observe()
	s.checkPreview(x, preview)
}

func (s *history) isOpen(x *tracked) bool {
	return x.split && !x.resolved && len(x.contested)+len(s.model.carried(x.union)) > 0
}

// later returns the standing merges that the merge's account has been through since.
func (s *history) later(x *tracked) []*tracked {
	var found []*tracked
	members := x.members
	for _, y := range s.merges {
		if y.step > x.step && !y.split && (slices.Contains(members, y.source) || slices.Contains(members, y.target)) {
			found, members = append(found, y), y.members
		}
	}
	return found
}

func (s *history) correction(x *tracked) merging.Correction {
	s.serial++
	return merging.Correction{CorrectionID: id.Correction(s.name("c", s.serial)), ExpectedVersion: x.row.Version, Reason: "simulated"}
}

func (s *history) undo(x *tracked, takeover bool) {
	name, request := id.Merge(x.name), merging.UndoRequest{Correction: s.correction(x)}
	if takeover {
		request.Victim = id.Account(pick(s, []string{x.source, x.target}))
	}
	s.log("undo %s, which is %s, victim %q", x.name, x.row.State, request.Victim)
	var want problem.Code
	later := s.later(x)
	switch {
	case x.undoing:
		want = problem.WrongState
	case len(later) > 0 && !takeover:
		want = problem.LaterMerge
	default:
		preview, err := s.db.merges.PreviewUndo(s.ctx, admin, name, request.Victim)
		s.must(err)
		s.expect(len(preview.LaterMerges) == len(later), "the preview undoes %+v first, want %d merges", preview.LaterMerges, len(later))
		x.promised, x.promisedAt = &preview, s.db.clock.UnixMicro()
	}
	_, err := s.call(func() (merging.Merge, error) { return s.db.merges.Undo(s.ctx, admin, name, request) })
	s.expect(problem.CodeOf(err) == want, "the answer is %v, want %q", err, want)
	if want != "" {
		return
	}
	for _, y := range append(later, x) {
		if !y.undoing {
			y.undoing, y.cancelled = true, y.row.State == merge.Reserved
		}
	}
	x.victim, s.model.account(x.target).moving = string(request.Victim), true
	s.observe()
}

// reconcile is called when no merge is running.
func (s *history) reconcile(x *tracked) {
	request := merging.ReconcileRequest{Correction: s.correction(x), Resolution: merge.Collect}
	if !s.onlyCollect {
		request.Resolution = pick(s, []merge.Resolution{merge.Collect, merge.Goodwill, merge.WriteOff})
	}
	if len(x.contested) > 0 && s.IntN(4) > 0 {
		request.Orders = map[id.Order]id.Account{id.Order(pick(s, x.contested)): id.Account(pick(s, []string{x.source, x.target}))}
	}
	s.log("reconcile %s: %s %v", x.name, request.Resolution, request.Orders)
	view := s.mustCall(func() (merging.Merge, error) { return s.db.merges.Reconcile(s.ctx, admin, id.Merge(x.name), request) })
	s.expect(view.State == merge.Reconciled, "it is %s", view.State)
	s.model.at(s.db.clock.UnixMicro())
	for order, to := range request.Orders {
		s.model.give(s.model.orders[string(order)], string(to))
		s.db.tally["orders given"]++
	}
	s.model.resolve(x.union, string(request.Resolution))
	s.db.tally[fmt.Sprint("reconciliations by ", request.Resolution)]++
	s.observe()
}
