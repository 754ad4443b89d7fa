package cli

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
)

type auditCommand struct {
	List listAuditCommand `cmd:"" default:"withargs" help:"List the audit log, newest first."`
}

type listAuditCommand struct {
	databaseFlags
	Actor       string     `placeholder:"NAME" help:"Keep to one key's name."`
	Action      string     `placeholder:"merge.undo" help:"Keep to one action."`
	Subject     string     `placeholder:"ID" help:"Keep to one merge, account, event or key."`
	Since       pastMoment `placeholder:"WHEN" help:"Keep to records from then on: 7d or 12h ago, 2027-01-31 or an RFC 3339 time."`
	Until       pastMoment `placeholder:"WHEN" help:"Keep to records before then."`
	OldestFirst bool       `help:"Start at the other end."`
	listFlags
}

var auditLayout = layout[audit.Record]{"SEQ\tAT\tACTOR\tROLE\tACTION\tSUBJECT\tNOTE", func(r audit.Record) []any {
	return []any{r.Seq, r.At, r.Actor, r.Role, r.Action, r.Subject, r.Note}
}}

func (c *listAuditCommand) Run(ctx context.Context, console console) error {
	filter := ledger.AuditFilter{Actor: c.Actor, Action: c.Action, Subject: c.Subject, Since: c.Since.at, Until: c.Until.at, OldestFirst: c.OldestFirst}
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		return auditLayout.list(console, c.listFlags, func(at ledger.PageAt) (ledger.Page[audit.Record], error) {
			return l.SearchAudit(ctx, access.CommandLine, filter, at)
		})
	})
}
