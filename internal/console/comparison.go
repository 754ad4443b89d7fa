package console

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/mask"
	"github.com/onefold/onefold/internal/rules/match"
)

// A comparison puts a legacy record beside current ones.
type comparison struct {
	Legacy  match.ID
	Current []match.ID
	Rows    []comparedField
}

type comparedField struct {
	Field string
	// Cells has the legacy record's first.
	Cells []cell
}

type cell struct {
	Runs []run
	// Verdict is "same" or "differs", if both records have the field.
	Verdict string
	Note    string
}

// A run is a part of a value. It is marked where the other record has something else.
type run struct {
	Text   string
	Marked bool
}

// compare leaves out the fields that no record has. Whether two values agree is the rules' word.
func (v *visit) compare(legacy linking.Evidence, current ...linking.Candidate) comparison {
	c := comparison{Legacy: legacy.ID}
	for _, candidate := range current {
		c.Current = append(c.Current, candidate.ID)
	}
	theirs := v.fieldsOf(legacy)
	for _, field := range []string{"name", "former_name", "birth_date", "former_birth_date", "email", "phone", "person_key", "logins", "last_seen"} {
		row := comparedField{field, []cell{{Runs: plain(theirs[field])}}}
		for i, candidate := range current {
			ours := v.fieldsOf(candidate.Evidence)[field]
			next := cell{Runs: plain(ours)}
			if slices.Contains(candidate.Agrees, field) {
				next.Verdict = "same"
			} else if slices.Contains(candidate.Differs, field) {
				if next.Verdict, next.Runs = "differs", differences(ours, theirs[field]); i == 0 {
					row.Cells[0].Runs = differences(theirs[field], ours)
				}
			}
			if ours != "" && (field == "email" && !candidate.EmailVerified || field == "phone" && !candidate.PhoneVerified) {
				next.Note = "unverified"
			}
			row.Cells = append(row.Cells, next)
		}
		if field == "last_seen" && legacy.Status == match.Dormant.String() {
			row.Cells[0].Note = "dormant"
		}
		if slices.ContainsFunc(row.Cells, func(c cell) bool { return c.Runs != nil || c.Note != "" }) {
			c.Rows = append(c.Rows, row)
		}
	}
	return c
}

// fieldsOf never shows a person key, which nobody can judge by eye.
func (v *visit) fieldsOf(e linking.Evidence) map[string]string {
	var held []string
	for _, login := range e.Logins {
		provider, subject, _ := strings.Cut(string(login), ":")
		held = append(held, provider+" "+mask.Text(subject))
	}
	fields := map[string]string{
		"name": e.Name, "former_name": e.FormerName, "birth_date": e.BirthDate, "former_birth_date": e.FormerBirthDate,
		"email": e.Email, "phone": e.Phone, "person_key": mask.All(e.PersonKey), "logins": strings.Join(held, ", "),
	}
	if !e.LastSeenAt.IsZero() {
		fields["last_seen"] = e.LastSeenAt.In(v.Area.Zone).Format(time.DateOnly)
	}
	return fields
}

func plain(text string) []run {
	if text == "" {
		return nil
	}
	return []run{{Text: text}}
}

// differences marks what lies between the start and the end that two texts share.
func differences(text, other string) []run {
	ours, theirs := []rune(text), []rune(other)
	start, end, shorter := 0, 0, min(len(ours), len(theirs))
	for start < shorter && ours[start] == theirs[start] {
		start++
	}
	for end < shorter-start && ours[len(ours)-1-end] == theirs[len(theirs)-1-end] {
		end++
	}
	return slices.DeleteFunc([]run{
		{string(ours[:start]), false}, {string(ours[start : len(ours)-end]), true}, {string(ours[len(ours)-end:]), false},
	}, func(r run) bool { return r.Text == "" })
}

// grounds are the usual reasons for a verdict. One is always chosen, so that one key decides.
var grounds = []string{"records", "customer", "orders"}

// A verdictForm is what cases and sample checks both ask beside the verdict.
type verdictForm struct {
	Grounds      []string
	Ground, Note string
	Problem      phrase
}

func (v *visit) verdictForm() verdictForm {
	f := verdictForm{Grounds: grounds, Ground: cmp.Or(v.Field("ground"), v.query("ground")), Note: v.Field("note")}
	if !slices.Contains(grounds, f.Ground) {
		f.Ground = grounds[0]
	}
	return f
}

// reason is for the audit log, in the operator's language.
func (v *visit) reason(f verdictForm) (string, error) {
	if utf8.RuneCountInString(f.Note) > maxReasonRunes {
		return "", mistake("dialog.long_reason")
	}
	ground, err := v.Say("ground."+f.Ground, nil)
	return strings.TrimSuffix(ground+": "+f.Note, ": "), err
}
