package console

import (
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
)

type topic struct {
	Name    string
	Actions []string
}

// auditedActions is what the log can be narrowed to.
var auditedActions = []topic{
	{"merge", strings.Fields("merge.propose merge.invite merge.send_code merge.prove merge.read_profiles merge.choose merge.preview merge.confirm merge.undo merge.undo_takeover merge.resume merge.abandon_step merge.reconcile")},
	{"support", strings.Fields("voucher.open voucher.approve voucher.reject report.open report.close case.list")},
	{"account", strings.Fields("account.reveal account.read_profile account.read_logins account.read_links account.read_history account.freeze account.unfreeze " +
		"account.hand_over login.prove person.export person.explain_export person.erase person.purge event.retry event.reroute " +
		"payment.assign_order payment.map_customer")},
	{"link", strings.Fields("link.compare link.create link.first_login link.remove link.read_history link.record_return link.record_note legacy.search legacy.read_account legacy.read_order legacy.export legacy.leave_out " +
		"claim.send_code claim.try_password link.claim review.list review.read review.ask review.decide")},
	{"batch", strings.Fields("batch.import batch.dry_run batch.sample batch.read_sample batch.judge_right batch.judge_wrong batch.release batch.override batch.revert")},
	{"access", strings.Fields("console.sign_in console.sign_out key.create key.expire key.revoke audit.reveal audit.check changes.read")},
	{"setup", append(strings.Fields("participant.add participant.remove webhook.add webhook.remove encryption.propose encryption.rotate encryption.finish database.restore"),
		"payment connection.add", "payment connection.remove")},
}

func (c *console) auditRoutes() {
	c.handle("GET "+auditPath, access.ReadAudit, (*visit).showAudit)
	c.handle("POST "+auditPath+"/check", access.ReadAudit, func(v *visit) error {
		if _, err := v.Ledger.CheckAuditChain(v.ctx, v.caller); err != nil {
			return err
		}
		return v.Redirect(auditPath)
	})
}

type auditView struct {
	Chain   ledger.ChainState
	Curtain curtain
	Filter  ledger.AuditFilter
	// From and To are days, both included.
	From, To string
	Topics   []topic
	listing[audit.Record]
}

func (v *visit) showAudit() (err error) {
	view := auditView{Curtain: v.curtain(auditScope), From: v.query("from"), To: v.query("to"), Topics: auditedActions}
	view.Filter = ledger.AuditFilter{Actor: v.query("actor"), Action: v.query("action"), Subject: v.query("subject")}
	if view.Filter.Since, err = v.dayStart(view.From, 0); err != nil {
		return err
	}
	if view.Filter.Until, err = v.dayStart(view.To, 1); err != nil {
		return err
	}
	search := v.Ledger.SearchAudit
	if view.Curtain.Open {
		search = v.Ledger.RevealAudit
	}
	page, err := search(v.ctx, v.caller, view.Filter, v.pageAt())
	if err != nil {
		return err
	}
	view.listing = listed(v, page)
	if view.Chain, err = v.Ledger.AuditChain(v.ctx, v.caller); err != nil {
		return err
	}
	return show(v, "audit", heading{Title: say("nav.audit"), Lead: say("audit.lead")}, view)
}

// dayStart returns the midnight that is some days after a date, or for no date the zero time.
func (v *visit) dayStart(date string, later int) (time.Time, error) {
	if date == "" {
		return time.Time{}, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, date, v.Area.Zone)
	if err != nil {
		return day, mistake("audit.bad_date")
	}
	return day.AddDate(0, 0, later), nil
}
