package console

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/rules/mask"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/words"
)

// A phrase is a message that has yet to be put in a language.
type phrase struct {
	ID     string
	Values words.Values
}

// say takes pairs of a blank's name and its value.
func say(message string, pairs ...string) phrase {
	p := phrase{message, words.Values{}}
	for pair := range slices.Chunk(pairs, 2) {
		p.Values[pair[0]] = pair[1]
	}
	return p
}

// A badge is a state in a colour.
type badge struct {
	Label phrase
	Tone  string
}

func badgeOf[T ~string](group string, code T) badge {
	return badge{say(group + "." + string(code)), tones[string(code)]}
}

var tones = func() map[string]string {
	byCode := map[string]string{}
	for tone, codes := range map[string]string{
		"good": "active applied approved available completed done linked paid reconciled released right settled healthy",
		"info": "merging reserved transferring reverting running importing staged working",
		"warn": "abandoned disputed held held_back needs_reconciliation open partially_refunded review suspended unproven retrying",
		"bad":  "charged_back failed frozen parked refused stalled wrong",
	} {
		for code := range strings.FieldsSeq(codes) {
			byCode[code] = tone
		}
	}
	return byCode
}()

// funcs is what the console's templates may call, beside the site's.
//
//	{{tell .Phrase}}              {{word "state" .State}}     {{badge "state" .State}}
//	{{step .Name}}                {{owed .Asset}}             {{capped .Count}}
//	{{path "accounts" .ID}}       {{masked .LegacyID}}        {{signed .Amount}}
func (c *console) funcs(l words.Language) template.FuncMap {
	tell := func(p phrase) (string, error) { return c.area.Words().Say(l, p.ID, p.Values) }
	// A code that has no words is someone else's, such as a provider's name, and is shown as it is.
	word := func(group string, code any) string {
		if text, err := tell(say(fmt.Sprintf("%s.%v", group, code))); err == nil {
			return text
		}
		return fmt.Sprint(code)
	}
	return template.FuncMap{
		"tell": tell, "word": word,
		"badge": func(group string, code any) badge { return badgeOf(group, fmt.Sprint(code)) },
		"step":  func(name merge.StepName) (string, error) { return tell(stepPhrase(name)) },
		"owed": func(asset merge.Asset) (string, error) {
			if step, abandoned := strings.CutPrefix(string(asset), "step:"); abandoned {
				name, _ := tell(stepPhrase(merge.StepName(step)))
				return tell(say("adjustment.step", "Step", name))
			}
			if label, outside := strings.CutPrefix(string(asset), "participant:"); outside {
				return tell(say("adjustment.participant", "Label", label))
			}
			return word("asset", asset), nil
		},
		"capped": func(n store.Count) string {
			if n >= store.MaxCount {
				return l.Number(store.MaxCount-1) + "+"
			}
			return l.Number(int64(n))
		},
		"signed": func(n points.Amount) string {
			if n > 0 {
				return "+" + l.Number(int64(n))
			}
			return l.Number(int64(n))
		},
		"percent": func(share float64) string { return fmt.Sprintf("%.1f%%", math.Ceil(share*1000)/10) },
		"path":    func(list string, name any) string { return pathOf(home+"/"+list, fmt.Sprint(name)) },
		"masked":  func(personal any) string { return mask.Text(fmt.Sprint(personal)) },
		"deref":   func(n *int64) int64 { return *n },
	}
}

func stepPhrase(name merge.StepName) phrase {
	switch participant, reverts := (&merge.Step{Name: name}).Participant(); {
	case participant == "":
		return say("step." + string(name))
	case reverts:
		return say("step.undo_participant", "Name", participant)
	default:
		return say("step.participant", "Name", participant)
	}
}
