package console

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
)

// batchDialog returns the batch that a dialog is about, and the beginnings of that dialog.
func (v *visit) batchDialog(name string) (batchView, dialog, error) {
	b, err := v.batch()
	if err == nil && (b.State == link.BatchReverted || name != "revert" && !b.stands()) {
		err = errTooLate
	}
	return b, dialog{Name: name, Subject: fmt.Sprint(b.ID), Back: b.Path, Seen: fmt.Sprint(b.State, b.HeldBack)}, err
}

func (v *visit) drawSample() (dialog, error) {
	b, d, err := v.batchDialog("draw")
	d.Effects = effects("draw", "random", "kept")
	d.Inputs = []input{{Name: "size", Kind: "number", Label: say("draw.size"), Hint: say("draw.hint"), Values: []string{strconv.Itoa(link.DefaultSampleSize)}}}
	d.do = func(*outcome) error {
		size, _ := strconv.Atoi(v.Field("size")) // the use case refuses 0
		_, err := v.Links.DrawSample(v.ctx, v.caller, b.ID, size)
		return err
	}
	return d, err
}

func (v *visit) release() (dialog, error) {
	b, d, err := v.batchDialog("release")
	if err == nil && b.State == link.BatchReleased && len(b.HeldBack) == 0 {
		err = errTooLate
	}
	d.Grave, d.Effects = true, effects("release", "live", "recheck")
	unjudged := func(r linking.RuleSample) bool { return !r.Judged() }
	if b.State == link.BatchStaged && slices.ContainsFunc(b.Rules, unjudged) {
		d.Inputs = append(d.Inputs, input{Name: "override", Kind: "checkbox", Label: say("release.unchecked"),
			Options: []option{{Value: "yes", Label: say("release.override"), Hint: say("release.override_hint")}}})
	}
	if len(b.HeldBack) > 0 {
		lift := input{Name: "lift", Kind: "checkbox", Label: say("release.lift"), Hint: say("release.lift_hint")}
		for _, rule := range b.HeldBack {
			lift.Options = append(lift.Options, option{Value: string(rule), Label: say("reason." + string(rule))})
		}
		d.Inputs = append(d.Inputs, lift)
	}
	d.do = func(o *outcome) error {
		r := linking.Release{Override: v.Field("override") != "", Reason: o.reason}
		for _, rule := range b.HeldBack {
			if slices.Contains(v.PostForm["lift"], string(rule)) {
				r.Lift = append(r.Lift, rule)
			}
		}
		if b.State == link.BatchReleased && len(r.Lift) == 0 {
			return mistake("dialog.incomplete")
		}
		_, err := v.Links.ReleaseBatch(v.ctx, v.caller, b.ID, r)
		return err
	}
	return d, err
}

func (v *visit) revert() (dialog, error) {
	b, d, err := v.batchDialog("revert")
	d.Grave, d.Effects = true, effects("revert", "links", "kept", "final")
	d.do = func(o *outcome) error {
		_, err := v.Links.RevertBatch(v.ctx, v.caller, b.ID, o.reason)
		return err
	}
	return d, err
}
