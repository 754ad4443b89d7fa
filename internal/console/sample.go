package console

import (
	"cmp"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

type sampleView struct {
	Batch batchView
	Link  linking.SampledLink
	verdictForm
	Comparison comparison
}

// showSample shows the next link that has no verdict, and after the last one the first.
func (v *visit) showSample() error {
	b, err := v.batch()
	if err != nil || !b.stands() {
		return cmp.Or(err, error(errTooLate))
	}
	if b.Pending() == 0 {
		return v.Redirect(b.Path)
	}
	// Links are in the order of their hashes. Each operator starts elsewhere, so that few meet.
	start := cmp.Or(v.query("after"), v.Ledger.Vault.Fingerprint("console sample", v.caller.Name)[:2])
	for _, after := range []string{start, ""} {
		page, err := v.Links.Sample(v.ctx, v.caller, b.ID, link.Pending, ledger.PageAt{After: store.Cursor(after), Limit: 1})
		if err != nil {
			return err
		}
		for _, l := range page.Items {
			h := heading{Title: say("sample.title"), Up: place{Label: b.title(), Href: b.Path}}
			return show(v, "sample", h, sampleView{b, l, v.verdictForm(), v.compare(l.Legacy, l.Current)})
		}
	}
	return v.Redirect(b.Path)
}

func (v *visit) judge() error {
	b, err := v.batch()
	if err != nil {
		return err
	}
	form, verdict := v.verdictForm(), link.Verdict(v.Field("verdict"))
	next := with(b.Path+"/sample", "after", v.Field("link"), "ground", form.Ground)
	if v.PostForm.Has("skip") {
		return v.Redirect(next)
	}
	reason, err := v.reason(form)
	if err == nil {
		err = v.Links.JudgePending(v.ctx, v.caller, link.SampleID{Batch: b.ID, Person: link.Legacy(v.Field("link"))}, verdict, reason, v.Field("seen"))
	}
	if err != nil {
		return err
	}
	return v.done(flash{Text: say("sample.judged_" + string(verdict))}, next)
}
