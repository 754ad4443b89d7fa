package verify

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
)

// An orderStory is one order's row, and what its events say so far.
type orderStory struct {
	id, origin string
	tick       int64
	// stored is nil if the order has no row. given says that a reconciliation changed its origin.
	stored *orderFacts
	given  bool

	named, paid, refunded, cancelled           bool
	paymentMatches, pointsMatch, refundMatches bool
	disputes                                   map[string]int
	spent                                      int64
}

type orderEvent struct {
	payment
	loadedOrder
	Refunded *int64 `json:"refunded_total"`
	Dispute  string `json:"dispute_id"`
}

// checkOrderFacts reads each order, followed by the events about it.
func checkOrderFacts(c *checker) {
	var story orderStory
	var order, kind, origin, text string
	var place, tick int64
	c.each(`SELECT * FROM (
			SELECT id, 0, 'row', origin, tick, facts FROM orders
			UNION ALL SELECT item, 1, 'given', origin, 0, '' FROM v_lines WHERE action = 'given'
			UNION ALL SELECT jsonb(data) ->> 'order_id', 2, type, CASE reroute WHEN '' THEN account ELSE reroute END, tick, data FROM events
				WHERE status = 'applied' AND (type LIKE 'order.%' OR type IN ('points.spent', 'opening.order', 'opening.lot')) AND jsonb(data) ->> 'order_id' IS NOT NULL
		) AS parts ORDER BY 1, 2`, []any{&order, &place, &kind, &origin, &tick, &text}, func() {
		if order != story.id {
			story.judge(c)
			story = orderStory{id: order, disputes: map[string]int{}}
		}
		var err error
		switch kind {
		case "row":
			story.origin, story.tick, story.stored = origin, tick, &orderFacts{}
			err = json.Unmarshal([]byte(text), story.stored)
		case "given":
			story.given = true
		default:
			var e orderEvent
			err = json.Unmarshal([]byte(text), &e)
			story.add(kind, origin, tick, e)
		}
		if err != nil {
			c.found("order "+order, "its row and its events should be readable")
		}
	})
	story.judge(c)
}

func (s *orderStory) add(kind, origin string, tick int64, e orderEvent) {
	if s.named = true; s.stored == nil {
		return
	}
	switch kind {
	case "order.paid":
		s.paid = true
		if p := s.stored.Payment; p != nil && (s.given || origin == s.origin && tick == s.tick) {
			s.paymentMatches = s.paymentMatches ||
				p.Amount == e.Amount && p.Currency == e.Currency && slices.Equal(p.Products, e.Products)
			s.pointsMatch = s.pointsMatch || p.Points == e.Points
		}
	case "opening.order":
		s.addLoaded(origin, tick, e)
	case "opening.lot":
		s.pointsMatch = s.pointsMatch || s.stored.Payment != nil && s.stored.Payment.Points == e.Amount
	case "order.refunded":
		// An event's record does not keep occurred_at, so any of the refunds may be the latest.
		s.refunded = true
		s.refundMatches = s.refundMatches || s.stored.Refund != nil && e.Refunded != nil && s.stored.Refund.Total == *e.Refunded
	case "order.cancelled":
		s.cancelled = true
	case "points.spent":
		s.spent += e.Amount
	default:
		if outcome := outcomes[kind]; outcome > 0 {
			s.disputes[e.Dispute] = max(s.disputes[e.Dispute], outcome)
		}
	}
}

func (s *orderStory) judge(c *checker) {
	row := "order " + s.id
	if s.stored == nil {
		if s.id != "" {
			c.found(row, "should exist, because events name it")
		}
		return
	}
	if s.stored.Purged {
		return // its events no longer tell the whole story
	}
	expect := func(holds bool, expected string) {
		if !holds {
			c.found(row, "%s", expected)
		}
	}
	for _, spend := range s.stored.Spends {
		s.spent -= spend.Amount
	}
	expect(s.named, "should be named by an event")
	expect(s.paymentMatches && s.pointsMatch || !s.paid && s.stored.Payment == nil, "should have the payment and the origin of its first order.paid")
	expect(s.refundMatches || !s.refunded && s.stored.Refund == nil, "should have the total of one of its refunds")
	expect(s.cancelled == s.stored.Cancelled, "should be cancelled if an event says so, and only then")
	expect(maps.Equal(s.disputes, s.stored.Disputes), "should have each dispute at the furthest outcome that events report")
	expect(s.spent == 0, "should list the points that events spent on it")
}
