package hosted

import (
	"fmt"
	"strings"

	"github.com/onefold/onefold/internal/words"
)

// label returns the words for one of the company's own names, such as a provider's or an order's status.
// One that onefold has none for is shown as it is.
func label(language words.Language, kind string, name any) string {
	text := fmt.Sprint(name)
	if said, err := catalog.Say(language, kind+"."+strings.ToLower(text), nil); err == nil {
		return said
	}
	return text
}
