package plan

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// Find returns the table that a name means: the one so named, or else the only one whose name
// differs in case or schema.
func Find(schema catalog.Schema, name string) *catalog.Table {
	if t := schema[name]; t != nil {
		return t
	}
	near := slices.DeleteFunc(schema.Sorted(), func(t *catalog.Table) bool {
		unquoted := strings.NewReplacer(`"`, "", "`", "")
		return !slices.ContainsFunc([]string{t.Name, t.Bare, unquoted.Replace(t.SQL)}, func(known string) bool {
			return strings.EqualFold(known, unquoted.Replace(name))
		})
	})
	if len(near) != 1 {
		return nil
	}
	return near[0]
}

// IDOf returns the column that holds account IDs unless another is named, or nil.
func IDOf(accounts *catalog.Table) *catalog.Column {
	if len(accounts.Identity) == 1 {
		return accounts.Identity[0]
	}
	return nil
}
