package api

import (
	"context"
	"net/http"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

const mergePath = "/v1/merges/{id}"

// A Confirmation names the preview that the customer agreed to.
type Confirmation struct {
	PreviewToken string `json:"preview_token"`
}

func (s *server) mergeRoutes() {
	handle(s, route{"POST /v1/merges", "proposeMerge", "Propose to merge a source into a target", access.ProposeMerges, http.StatusCreated},
		func(ctx context.Context, caller access.Caller, in *struct{ Body merging.Proposal }) (merging.Merge, error) {
			return s.Merges.Propose(ctx, caller, in.Body)
		})
	changeMerge(s, route{"POST " + mergePath + "/proofs", "proveAccount", "Attest that an account has just been authenticated", access.ActForCustomers, 0},
		(*merging.Merges).Prove)
	changeMerge(s, route{"PUT " + mergePath + "/choices", "choose", "Choose which account stays, and what moves", access.ActForCustomers, 0},
		(*merging.Merges).Choose)
	onMerge(s, route{"GET " + mergePath + "/preview", "previewMerge", "Show the exact result", access.ReadMerges, 0}, (*merging.Merges).Preview)
	handle(s, route{"POST " + mergePath + "/confirm", "confirmMerge", "Reserve both accounts, and start", access.ActForCustomers, http.StatusAccepted},
		func(ctx context.Context, caller access.Caller, in *with[id.Merge, Confirmation]) (merging.Merge, error) {
			return s.Merges.Confirm(ctx, caller, in.ID, in.Body.PreviewToken)
		})

	onMerge(s, route{"GET " + mergePath, "getMerge", "Read a merge", access.ReadMerges, 0}, (*merging.Merges).Get)
	onMerge(s, route{"GET " + mergePath + "/details", "getMergeDetails", "Read a merge with its proofs and the preview that was confirmed", access.ReadMerges, 0},
		(*merging.Merges).Details)
	handleList(s, route{"GET " + mergePath + "/items", "listMergeItems", "List a merge's journal", access.ReadMerges, 0},
		func(ctx context.Context, caller access.Caller, in *listOf[id.Merge], at ledger.PageAt) (ledger.Page[merging.Item], error) {
			return s.Merges.Items(ctx, caller, in.ID, at)
		})
	type mergesQuery struct {
		State merge.State `query:"state" enum:"proposed,reserved,transferring,completed,cancelled,reverting,reverted,needs_reconciliation,reconciled,stalled"`
		Paged
	}
	handleList(s, route{"GET /v1/merges", "listMerges", "List merges, newest first", access.ReadMerges, 0},
		func(ctx context.Context, caller access.Caller, in *mergesQuery, at ledger.PageAt) (ledger.Page[merging.Merge], error) {
			return s.Merges.List(ctx, caller, in.State, at)
		})
}

func (s *server) correctionRoutes() {
	type undoQuery struct {
		Named[id.Merge]
		Victim id.Account `query:"victim" doc:"Previews a takeover undo."`
	}
	handle(s, route{"GET " + mergePath + "/undo-preview", "previewUndo", "Show what an undo would do", access.ReadMerges, 0},
		func(ctx context.Context, caller access.Caller, in *undoQuery) (merging.UndoPreview, error) {
			return s.Merges.PreviewUndo(ctx, caller, in.ID, in.Victim)
		})
	changeMerge(s, route{"POST " + mergePath + "/undo", "undoMerge", "Cancel or revert a merge", access.UndoMerges, http.StatusAccepted},
		(*merging.Merges).Undo)
	changeMerge(s, route{"POST " + mergePath + "/reconcile", "reconcileMerge", "Close the open adjustments", access.Reconcile, 0},
		(*merging.Merges).Reconcile)
	onMerge(s, route{"POST " + mergePath + "/resume", "resumeMerge", "Try a stalled step again", access.ResumeMerges, http.StatusAccepted},
		(*merging.Merges).Resume)
	changeMerge(s, route{"POST " + mergePath + "/abandon", "abandonStep", "Leave a stalled step to reconciliation", access.AbandonSteps, http.StatusAccepted},
		(*merging.Merges).Abandon)
}

// onMerge registers a use case that takes a merge's ID alone.
func onMerge[O any](s *server, r route, use func(*merging.Merges, context.Context, access.Caller, id.Merge) (O, error)) {
	handle(s, r, func(ctx context.Context, caller access.Caller, in *Named[id.Merge]) (O, error) {
		return use(s.Merges, ctx, caller, in.ID)
	})
}

// changeMerge registers a use case that also takes the request's body.
func changeMerge[B any](s *server, r route, use func(*merging.Merges, context.Context, access.Caller, id.Merge, B) (merging.Merge, error)) {
	handle(s, r, func(ctx context.Context, caller access.Caller, in *with[id.Merge, B]) (merging.Merge, error) {
		return use(s.Merges, ctx, caller, in.ID, in.Body)
	})
}
