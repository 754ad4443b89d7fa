package verify

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/go-json-experiment/json"
)

// A lotTerms is what an event says of a lot, or the lot itself.
type lotTerms struct {
	origin, wallet    string
	amount, expiresAt int64
}

// A grantStory is one event that may make a lot, and the lots that name it.
type grantStory struct {
	event, kind string
	forOrder    bool
	due         lotTerms
	lots        []lotTerms
}

// checkGrants reads each event that gives points, beside its lots.
func checkGrants(c *checker) {
	var story grantStory
	var event, kind, text string
	var read lotTerms
	c.each(`SELECT id, type, CASE reroute WHEN '' THEN account ELSE reroute END, data, 0, 0 FROM events
			WHERE type IN ('points.granted', 'order.paid', 'opening.lot') AND status = 'applied'
		UNION ALL SELECT event, '', origin, wallet, amount, expires_at FROM lots WHERE event <> '' ORDER BY 1`,
		[]any{&event, &kind, &read.origin, &text, &read.amount, &read.expiresAt}, func() {
			if event != story.event {
				story.judge(c)
				story = grantStory{event: event, lots: story.lots[:0]}
			}
			if kind == "" {
				read.wallet = text
				story.lots = append(story.lots, read)
			} else if !story.read(kind, read.origin, text) {
				c.found("event "+event, "should be readable")
			}
		})
	story.judge(c)
	c.within("account %s", "has a lot from no event, so a reconciliation should have given it an order",
		`SELECT origin FROM lots WHERE event = ''`,
		`SELECT origin FROM journal WHERE action = 'given'`)
}

func (s *grantStory) read(kind, origin, text string) bool {
	var data struct {
		Order          string     `json:"order_id"`
		Wallet         string     `json:"wallet"`
		Amount         int64      `json:"amount"`
		Points         int64      `json:"points"`
		ExpiresAt      *time.Time `json:"expires_at"`
		PointsExpireAt *time.Time `json:"points_expire_at"`
	}
	err := json.Unmarshal([]byte(text), &data)
	s.kind, s.forOrder, s.due = kind, data.Order != "", lotTerms{origin, data.Wallet, data.Amount, math.MaxInt64}
	if kind == "order.paid" {
		s.due.amount = data.Points
	}
	if at := cmp.Or(data.ExpiresAt, data.PointsExpireAt); at != nil {
		s.due.expiresAt = max(at.UnixMicro(), 1)
	}
	return err == nil
}

// judge lets an order's event have no lot, as the order may have had one already. checkOrders says
// which must have.
func (s *grantStory) judge(c *checker) {
	due := 1
	if s.kind == "" || s.forOrder && len(s.lots) == 0 {
		due = 0
	}
	if len(s.lots) != due {
		c.found("event "+s.event, "should have made %d lots, not %d", due, len(s.lots))
	}
	if due == 0 {
		return
	}
	for _, lot := range s.lots {
		if s.kind == "opening.lot" && s.forOrder {
			s.due.origin = lot.origin // the order's
		}
		if lot != s.due {
			c.found("event "+s.event, "should have given %s, not %s", s.due, lot)
		}
	}
}

func (t lotTerms) String() string {
	return fmt.Sprintf("account %s a lot of %d in wallet %s until %s", t.origin, t.amount, t.wallet, showTime(t.expiresAt))
}
