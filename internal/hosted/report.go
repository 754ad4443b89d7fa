package hosted

import (
	"net/http"

	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/web"
)

func (p pages) showReport(v *web.Visit) error {
	notice, err := p.Proofs.Notice(v.Context(), v.PathValue("ticket"))
	if err != nil {
		return err
	}
	end := ending{Reference: string(notice.Reference), Return: p.way("")}
	switch notice.Report {
	case "":
		return web.Render(v, http.StatusOK, "report", notice)
	case proof.Open:
		end.Message, end.Tone = "reported", "good"
	default:
		end.Message, end.Tone = "report_closed", "info"
	}
	return web.Render(v, http.StatusOK, "ending", end)
}

func (p pages) report(v *web.Visit) error {
	ticket := v.PathValue("ticket")
	if err := p.Proofs.Report(v.Context(), customerOf(v), ticket, v.Field("note")); err != nil {
		return err
	}
	return v.Redirect(proving.ReportPath + ticket)
}
