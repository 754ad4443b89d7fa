package survey

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/jinzhu/inflection"
)

var wordPattern = regexp.MustCompile(`\p{Lu}+s\b|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+\p{Ll}*`)

var acronymEnd = regexp.MustCompile(`(\p{Lu}+)(\p{Lu}\p{Ll}{2})`)

// words are the parts of a name in any case style, each in the singular and in lower case.
type words []string

func wordsOf(name string) (parts words) {
	for _, word := range split(name) {
		parts = append(parts, singular(word))
	}
	return parts
}

// singulars remembers, because a schema repeats few words many times, and each costs dozens of patterns.
var singulars sync.Map

func singular(word string) string {
	if !strings.HasSuffix(word, "s") && word != "people" || among(word, "is has pos sms") {
		return word
	}
	known, ok := singulars.Load(word)
	if !ok {
		known, _ = singulars.LoadOrStore(word, inflection.Singular(word))
	}
	return known.(string)
}

func split(name string) []string {
	parts := wordPattern.FindAllString(acronymEnd.ReplaceAllString(name, "${1}_$2"), -1)
	for i := range parts {
		parts[i] = strings.ToLower(parts[i])
	}
	return parts
}

// has reports whether any of the words is in the space-separated list.
func (w words) has(list string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return among(word, list) })
}

// ends is has for the last word.
func (w words) ends(list string) bool { return len(w) > 0 && among(w[len(w)-1], list) }

func (w words) joined() string { return strings.Join(w, "") }

func among(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// Label makes a table's name fit for a customer to read.
func Label(name string) string {
	label := []rune(strings.Join(split(name), " "))
	if len(label) == 0 {
		return name
	}
	return strings.ToUpper(string(label[:1])) + string(label[1:])
}
