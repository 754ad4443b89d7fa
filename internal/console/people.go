package console

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/privacy"
)

func (v *visit) export() (dialog, error) {
	a, d, err := v.account("export")
	d.Effects = effects("export", "everything", "care")
	d.do = func(o *outcome) error {
		person, err := v.Privacy.Export(v.ctx, v.caller, a.Representative, privacy.MaxServedItems)
		if err == nil {
			o.file, err = json.Marshal(person, jsontext.WithIndent("  "))
		}
		return err
	}
	return d, err
}

func (v *visit) erase() (dialog, error) {
	a, d, err := v.account("erase")
	if err == nil && a.Erased {
		err = errTooLate
	}
	d.Grave, d.Effects = true, effects("erase", "personal", "books", "final")
	d.do = func(o *outcome) error {
		erased, err := v.Privacy.Erase(v.ctx, v.caller, a.Representative, privacy.ErasureRequest{Reason: o.reason})
		// Only this answer names those who may be the same person. It must fit in a cookie.
		const listed = 5
		var kept []string
		for _, related := range erased.RelatedAccounts {
			kept = append(kept, string(related))
		}
		for _, legacy := range erased.DoubtfulLegacyAccounts {
			kept = append(kept, fmt.Sprint(legacy.System, " ", legacy.LegacyID))
		}
		if len(kept) > 0 {
			o.Text = say("erase.kept", "N", strconv.Itoa(len(kept)), "Names", strings.Join(kept[:min(len(kept), listed)], ", "))
		}
		return err
	}
	return d, err
}
