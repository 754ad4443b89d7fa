package console

import (
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
)

func (c *console) factRoutes() {
	c.handle("GET "+factsPath, access.RetryHolds, (*visit).showFacts)
	c.dialog(factsPath+"/{id}/retry", access.RetryHolds, (*visit).retry)
	c.dialog(factsPath+"/{id}/reroute", access.RerouteHolds, (*visit).reroute)
	c.handle("GET "+participantsPath, access.ReadMerges, (*visit).showParticipants)
	c.dialog(participantsPath+"/{id}/resume", access.ResumeMerges, (*visit).resumeParticipant)
}

type factsView struct {
	Tabs                   []place
	OnlyParked, MayReroute bool
	listing[ledger.HeldFact]
}

func (v *visit) showFacts() error {
	kinds := []string{"parked"}
	if v.may(access.UseEvents) {
		kinds = append(kinds, "held")
	}
	tabs, kind := v.tabs("show", "facts.tab", kinds...)
	page, err := v.Ledger.HeldFacts(v.ctx, v.caller, kind == "parked", v.pageAt())
	if err != nil {
		return err
	}
	return show(v, "facts", heading{Title: say("nav.facts"), Lead: say("facts.lead")}, factsView{tabs, kind == "parked", v.may(access.RerouteHolds), listed(v, page)})
}

type factView struct {
	ledger.HeldFact
	Age phrase
}

func (v *visit) ageOf(since time.Time) phrase {
	const day = 24 * time.Hour
	switch age := max(v.Area.Now().Sub(since), 0); {
	case age >= 2*day:
		return say("facts.days", "N", v.Language.Number(int64(age/day)))
	case age >= time.Hour:
		return say("facts.hours", "N", v.Language.Number(int64(age/time.Hour)))
	default:
		return say("facts.minutes", "N", v.Language.Number(int64(age/time.Minute)))
	}
}

// redelivery returns a dialog about a held fact.
func (v *visit) redelivery(name string, deliver func(id.Event, string) (ledger.Receipt, error)) (ledger.HeldFact, dialog, error) {
	fact, err := v.Ledger.HeldFact(v.ctx, v.caller, named[id.Event](v))
	return fact, dialog{
		Name: name, Subject: string(fact.ID), Grave: true, Back: factsPath, Seen: fmt.Sprint(fact.Parked, fact.Attempts, fact.Reason),
		Fact:    &factView{fact, v.ageOf(fact.HeldAt)},
		Effects: []phrase{say(name+".applies", "Account", string(fact.AccountID)), say("facts.once")},
		do: func(o *outcome) error {
			receipt, err := deliver(fact.ID, o.reason)
			if receipt.Replayed {
				return errTooLate
			}
			if o.Text = say("facts.applied", "Account", string(receipt.AppliedTo)); receipt.Status == event.Held {
				o.Text = say("facts.still_held")
			}
			return err
		},
	}, err
}

func (v *visit) retry() (dialog, error) {
	fact, d, err := v.redelivery("retry", func(e id.Event, reason string) (ledger.Receipt, error) {
		return v.Ledger.Retry(v.ctx, v.caller, e, reason)
	})
	if err == nil && !fact.Parked {
		err = errTooLate
	}
	return d, err
}

func (v *visit) reroute() (dialog, error) {
	_, d, err := v.redelivery("reroute", func(e id.Event, reason string) (ledger.Receipt, error) {
		return v.Ledger.Reroute(v.ctx, v.caller, e, v.typedAccount(), reason)
	})
	d.Inputs = []input{accountInput("reroute")}
	return d, err
}

type participantView struct {
	merging.Health
	State string
}

func (v *visit) showParticipants() error {
	all, err := v.Merges.Health(v.ctx, v.caller)
	if err != nil {
		return err
	}
	views := make([]participantView, len(all))
	for i, p := range all {
		switch views[i] = (participantView{p, "healthy"}); {
		case p.Stalled > 0:
			views[i].State = "stalled"
		case p.Error != "":
			views[i].State = "retrying"
		case p.Merges > 0:
			views[i].State = "working"
		}
	}
	return show(v, "participants", heading{Title: say("nav.participants"), Lead: say("participants.lead")}, views)
}

func (v *visit) resumeParticipant() (dialog, error) {
	name := named[string](v)
	return dialog{
		Name: "resume_all", Subject: name, Back: participantsPath, Effects: effects("resume", "retry", "again"),
		do: func(o *outcome) error {
			resumed, err := v.Merges.ResumeParticipant(v.ctx, v.caller, name)
			o.Text = say("resume_all.done", "Resumed", v.Language.Number(resumed))
			return err
		},
	}, nil
}
