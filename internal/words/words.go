// Package words says things in Korean and English. Each part of the product keeps its messages in
// words/en.yaml and words/ko.yaml beside its code.
package words

import (
	"fmt"
	"io/fs"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Language is one that onefold speaks.
type Language string

// The languages.
const (
	English Language = "en"
	Korean  Language = "ko"
)

// Languages lists them.
var Languages = []Language{English, Korean}

var matcher = language.NewMatcher([]language.Tag{language.English, language.Korean})

// Match returns the language for the first preference that names one, each a tag or an
// Accept-Language header.
func Match(fallback Language, preferences ...string) Language {
	for _, preference := range preferences {
		tags, _, _ := language.ParseAcceptLanguage(preference) // nonsense names no language
		if _, i, confidence := matcher.Match(tags...); confidence >= language.High {
			return Languages[i]
		}
	}
	return fallback
}

// Number writes n with its thousands marked.
func (l Language) Number(n int64) string {
	return message.NewPrinter(language.Make(string(l))).Sprint(n)
}

// A Catalog holds messages. It reads them when the first is needed, so commands start quickly.
type Catalog struct {
	localizers func() map[Language]*i18n.Localizer
}

// NewCatalog returns the messages of the words folders of embedded files.
func NewCatalog(sources ...fs.FS) *Catalog {
	return &Catalog{sync.OnceValue(func() map[Language]*i18n.Localizer {
		localizers := map[Language]*i18n.Localizer{}
		for _, l := range Languages {
			// A bundle for each, so that a missing message is an error and not the other language.
			bundle := i18n.NewBundle(language.Make(string(l)))
			bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
			for _, source := range sources {
				if _, err := bundle.LoadMessageFileFS(source, "words/"+string(l)+".yaml"); err != nil {
					panic(err) // the files are part of the program
				}
			}
			localizers[l] = i18n.NewLocalizer(bundle, string(l))
		}
		return localizers
	})}
}

// Values fill a message's blanks.
type Values map[string]string

// Say returns a message as plain text.
func (c *Catalog) Say(l Language, id string, values Values) (string, error) {
	return c.localizers()[l].Localize(&i18n.LocalizeConfig{MessageID: id, TemplateData: values})
}

// Count is Say for a message that has plural forms. The number fills the blank Count.
func (c *Catalog) Count(l Language, id string, count int64, values Values) (string, error) {
	if values == nil {
		values = Values{}
	}
	values["Count"] = l.Number(count)
	text, err := c.localizers()[l].Localize(&i18n.LocalizeConfig{MessageID: id, TemplateData: values, PluralCount: count})
	if err != nil {
		return "", fmt.Errorf("say %s: %w", id, err)
	}
	return text, nil
}
