package linking

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

// A catalog is what every decision needs to know of the imports so far.
type catalog struct {
	Systems   map[link.System]legacySystem `json:"systems"`
	LastBatch link.BatchID                 `json:"last_batch"`
	Region    string                       `json:"region"`
	// Only whole exports show these two. The other placeholders are counted anew at each decision.
	CommonBirths   []dates.Date `json:"common_births"`
	NewestActivity time.Time    `json:"newest_activity"`
}

type legacySystem struct {
	LastBatch link.BatchID `json:"last_batch"`
	// WithPassword is some account that was imported with a password, if any was.
	WithPassword link.Legacy `json:"with_password,omitempty"`
	// Held has the rules that gave a wrong link, each with the batch that holds it back.
	Held map[link.Reason]link.BatchID `json:"held"`
}

// catalog is empty if nothing has been imported.
func (tx *session) catalog() *catalog {
	c := &catalog{}
	if row := tx.Catalog.Get(store.CatalogID); row != nil {
		must(c, json.Unmarshal(must(tx.Vault.Open(catalogPurpose, "", row.Sealed)), c))
	}
	return c
}

func (tx *session) putCatalog(c *catalog) {
	tx.Catalog.Put(&store.Catalog{ID: store.CatalogID, Sealed: tx.Vault.Seal(catalogPurpose, "", must(json.Marshal(c)))})
}

func (c *catalog) systems() []link.System { return slices.Sorted(maps.Keys(c.Systems)) }

func (c *catalog) known() match.Known {
	births := make([]match.Placeholder, len(c.CommonBirths))
	for i, birth := range c.CommonBirths {
		births[i].Identifier = match.Identifier{Kind: match.BirthDate, Number: uint64(birth)}
	}
	return match.Known{Placeholders: match.Placeholders{}.With(births...), NewestActivity: c.NewestActivity}
}

// learn takes in what a match of exports has added to known.
func (c *catalog) learn(known match.Known) {
	c.NewestActivity, c.CommonBirths = known.NewestActivity, nil
	for _, p := range known.Placeholders.List() {
		if p.Kind == match.BirthDate {
			c.CommonBirths = append(c.CommonBirths, dates.Date(p.Number))
		}
	}
}

// add makes a batch its system's newest.
func (c *catalog) add(batch *link.Batch, withPassword link.Legacy) {
	if c.Systems == nil {
		c.Systems = map[link.System]legacySystem{}
	}
	system := c.Systems[batch.System]
	system.WithPassword = cmp.Or(withPassword, system.WithPassword)
	if system.LastBatch = batch.ID; system.Held == nil {
		system.Held = map[link.Reason]link.BatchID{}
	}
	c.Systems[batch.System], c.LastBatch = system, max(c.LastBatch, batch.ID)
}
