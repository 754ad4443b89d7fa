package api

import (
	"context"
	"net/http"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
)

// AtBatch is a path that names a batch.
type AtBatch struct {
	ID link.BatchID `path:"id"`
}

type batchWith[B any] struct {
	AtBatch
	Body B
}

// A Draw asks for a sample.
type Draw struct {
	Size int `json:"size" minimum:"1" maximum:"10000" doc:"Links of each rule. Without a body it is 299, which bounds the errors below 1%."`
}

// A Judgement is a verdict on a sampled link.
type Judgement struct {
	Verdict link.Verdict `json:"verdict" enum:"right,wrong"`
	Note    string       `json:"note,omitempty" maxLength:"2000" doc:"Goes into the audit log, encrypted."`
}

func (s *server) batchRoutes() {
	const path = "/v1/batches/{id}"
	handleList(s, route{"GET /v1/batches", "listBatches", "List the imports, oldest first", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, _ *Paged, at ledger.PageAt) (ledger.Page[linking.Batch], error) {
			return s.Links.Batches(ctx, caller, at)
		})
	handle(s, route{"GET " + path, "getBatch", "Read a batch, with each rule's error bound", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *AtBatch) (linking.Batch, error) {
			return s.Links.Batch(ctx, caller, in.ID)
		})
	handle(s, route{"POST " + path + "/sample", "drawSample", "Draw a random sample of each rule's links", access.RunMigration, 0},
		func(ctx context.Context, caller access.Caller, in *batchWith[*Draw]) (linking.Batch, error) {
			if in.Body == nil {
				in.Body = &Draw{link.DefaultSampleSize}
			}
			return s.Links.DrawSample(ctx, caller, in.ID, in.Body.Size)
		})
	type sampleQuery struct {
		AtBatch
		Verdict link.Verdict `query:"verdict" enum:"pending,right,wrong"`
		Paged
	}
	handleList(s, route{"GET " + path + "/sample", "listSample", "List the sampled links with their evidence, on record", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *sampleQuery, at ledger.PageAt) (ledger.Page[linking.SampledLink], error) {
			return s.Links.Sample(ctx, caller, in.ID, in.Verdict, at)
		})
	type verdictRequest struct {
		AtBatch
		Link link.Legacy `path:"sampled_id"`
		Body Judgement
	}
	register(s, s.operation(route{"PUT " + path + "/sample/{sampled_id}", "judgeSample", "Record a verdict on a sampled link", access.ReviewLinks, http.StatusNoContent}),
		func(ctx context.Context, caller access.Caller, in *verdictRequest) (*struct{}, error) {
			return &struct{}{}, s.Links.Judge(ctx, caller, link.SampleID{Batch: in.ID, Person: in.Link}, in.Body.Verdict, in.Body.Note)
		})
	handle(s, route{"POST " + path + "/release", "releaseBatch", "Recheck a batch, and put its links live", access.RunMigration, 0},
		func(ctx context.Context, caller access.Caller, in *batchWith[*linking.Release]) (linking.Batch, error) {
			if in.Body == nil {
				in.Body = &linking.Release{}
			}
			return s.Links.ReleaseBatch(ctx, caller, in.ID, *in.Body)
		})
	handle(s, route{"POST " + path + "/revert", "revertBatch", "End a batch's links", access.RunMigration, 0},
		func(ctx context.Context, caller access.Caller, in *batchWith[Justification]) (linking.Batch, error) {
			return s.Links.RevertBatch(ctx, caller, in.ID, in.Body.Reason)
		})
}
