package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
)

// Health says that the process is up. It does not ask the database.
type Health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *server) operationRoutes() {
	health := huma.Operation{OperationID: "getHealth", Method: http.MethodGet, Path: "/healthz", Summary: "Check that the server is up"}
	register(s, health, func(context.Context, access.Caller, *struct{}) (*answer[Health], error) {
		return &answer[Health]{Health{"ok"}}, nil
	})
	handleList(s, route{"GET /v1/audit", "listAudit", "List or search the audit log", access.ReadAudit, 0},
		func(ctx context.Context, caller access.Caller, in *auditQuery, at ledger.PageAt) (ledger.Page[audit.Record], error) {
			filter := ledger.AuditFilter{Actor: in.Actor, Action: in.Action, Subject: in.Subject, Since: in.Since, Until: in.Until, OldestFirst: in.Order == "oldest"}
			if filter == (ledger.AuditFilter{OldestFirst: true}) {
				return s.Ledger.AuditLog(ctx, caller, at) // in the chain's own order, so that a copy misses nothing
			}
			return s.Ledger.SearchAudit(ctx, caller, filter, at)
		})
}

type auditQuery struct {
	Actor   string    `query:"actor" doc:"The name of a key."`
	Action  string    `query:"action" example:"merge.undo"`
	Subject string    `query:"subject" doc:"A merge, account, event or key."`
	Since   time.Time `query:"since" doc:"Included."`
	Until   time.Time `query:"until" doc:"Not included."`
	Order   string    `query:"order" enum:"oldest,newest" default:"oldest" doc:"Which come first."`
	Paged
}
