package api

import (
	"context"
	"net/http"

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
	handleList(s, route{"GET /v1/audit", "listAudit", "List the audit log, oldest first", access.ReadAudit, 0},
		func(ctx context.Context, caller access.Caller, _ *Paged, at ledger.PageAt) (ledger.Page[audit.Record], error) {
			return s.Ledger.AuditLog(ctx, caller, at)
		})
}
