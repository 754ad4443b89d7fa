package console

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// An undoView is an undo's preview, item by item.
type undoView struct {
	merging.UndoPreview
	Source, Target id.Account
	Fates          []fate
}

type fate struct {
	Name  merging.Fate
	Items []merging.UndoItem
}

func (v *visit) undo() (dialog, error) {
	m, d, err := v.merge("undo", "")
	if err != nil || m.Undone {
		return d, cmp.Or(err, error(errTooLate))
	}
	victim := sideOf(m, v.query("victim"))
	d.Grave = true
	d.do = func(o *outcome) error {
		_, err := v.Merges.Undo(v.ctx, v.caller, m.ID, merging.UndoRequest{Correction: o.correction(m), Victim: victim})
		return err
	}
	if m.State == merge.Proposed {
		d.Name, d.Effects = "cancel", effects("cancel", "nothing", "invitation")
		return d, nil
	}
	d.Tabs = []place{
		{Label: say("undo.mistake"), Href: d.Back + "/undo", Current: victim == ""},
		{Label: say("undo.takeover", "Account", string(m.Source)), Href: d.Back + "/undo?victim=source", Current: victim == m.Source},
		{Label: say("undo.takeover", "Account", string(m.Target)), Href: d.Back + "/undo?victim=target", Current: victim == m.Target},
	}
	if d.Effects = effects("undo", "apart", "sessions"); victim != "" {
		d.Effects = append(d.Effects, effects("undo", "spending", "logins")...)
	}
	return d, v.previewUndo(&d, m, victim)
}

func (v *visit) previewUndo(d *dialog, m merging.Details, victim id.Account) error {
	preview, err := v.Merges.PreviewUndo(v.ctx, v.caller, m.ID, victim)
	if problem.CodeOf(err) == problem.LaterMerge {
		return v.blockUndo(d, m)
	} else if err != nil {
		return err
	}
	// Earning and spending leave the version as it is. Balances and items are not guarded, or a busy
	// account could never be undone.
	d.Seen += fmt.Sprint(" ", preview.Class, openAmounts(preview.Adjustments))
	for _, later := range preview.LaterMerges {
		d.Seen += fmt.Sprint(" ", later.ID, openAmounts(later.Adjustments))
	}
	d.Effects = append(d.Effects, say("undo.guarded"))
	d.Undo = &undoView{UndoPreview: preview, Source: m.Source, Target: m.Target}
	if preview.Class == merging.Cancel {
		return nil
	}
	for _, name := range []merging.Fate{merging.GoesBack, merging.Compensated, merging.StaysOpen} {
		others := func(item merging.UndoItem) bool { return item.Fate != name }
		d.Undo.Fates = append(d.Undo.Fates, fate{name, slices.DeleteFunc(slices.Clone(preview.Items), others)})
	}
	return nil
}

// blockUndo names the merge that must be undone first.
func (v *visit) blockUndo(d *dialog, m merging.Details) error {
	later, err := v.Merges.Later(v.ctx, v.caller, m.ID)
	if err != nil || len(later) == 0 {
		return cmp.Or(err, error(errStale))
	}
	d.Blocked = say("undo.blocked", "Merge", string(later[0]))
	d.Instead = place{Label: say("undo.open_later"), Href: pathOf(mergesPath, later[0])}
	return nil
}

// openAmounts says who owes whom what, for a dialog's Seen.
func openAmounts(adjustments []merging.Adjustment) (owed []string) {
	for _, a := range adjustments {
		if a.State == "open" {
			owed = append(owed, fmt.Sprintf("%q %q %q %d", a.Asset, a.Wallet, a.Debtor, a.Amount))
		}
	}
	slices.Sort(owed)
	return owed
}
