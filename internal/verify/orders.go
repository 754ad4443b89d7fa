package verify

import (
	"maps"
	"math/big"
	"slices"

	"github.com/go-json-experiment/json"
)

// The outcomes of a dispute, as they are stored, by the events that report them.
var outcomes = map[string]int{"order.disputed": 1, "order.dispute_won": 2, "order.dispute_lost": 3}

type payment struct {
	Amount   int64    `json:"amount"`
	Currency string   `json:"currency"`
	Products []string `json:"products"`
	Points   int64    `json:"points"`
}

type orderFacts struct {
	Payment *payment `json:"payment"`
	Refund  *struct {
		Total int64 `json:"total"`
	} `json:"refund"`
	Cancelled bool           `json:"cancelled"`
	Purged    bool           `json:"purged"`
	Disputes  map[string]int `json:"disputes"`
	Spends    []struct {
		Amount   int64 `json:"amount"`
		Restored bool  `json:"restored"`
	} `json:"spends"`
}

func (f *orderFacts) reversed() bool {
	return f.Cancelled || f.Payment != nil && f.Refund != nil && f.Refund.Total >= f.Payment.Amount
}

func (f *orderFacts) shouldEarn() int64 {
	switch {
	case f.Payment == nil || f.reversed() || slices.Contains(slices.Collect(maps.Values(f.Disputes)), outcomes["order.dispute_lost"]):
		return 0
	case f.Refund == nil || f.Payment.Amount <= 0:
		return f.Payment.Points
	}
	share := new(big.Int).Mul(big.NewInt(f.Payment.Points), big.NewInt(f.Payment.Amount-f.Refund.Total))
	return share.Quo(share, big.NewInt(f.Payment.Amount)).Int64()
}

// checkOrders holds each order against its events, and the points against each order.
func checkOrders(c *checker) {
	checkOrderFacts(c)
	checkEarnings(c)
}

// clawbacks is the uses that orders list as taking back what they earned.
var clawbacks = `
	WITH listed AS MATERIALIZED (
		SELECT orders.id, origin, CAST(jsonb(facts) ->> 'lot' AS bigint) AS lot,
			u.value ->> 'origin' AS use_origin, CAST(u.value ->> 'at' AS bigint) AS at
		FROM ` + ordersListing("clawbacks") + `, {objects}(jsonb(facts) -> 'clawbacks') AS u)
	SELECT listed.id, listed.origin, lot, amount FROM listed CROSS JOIN uses
	WHERE uses.origin = use_origin AND uses.at = listed.at AND made = 0`

func checkEarnings(c *checker) {
	var order, text string
	var granted, taken int64
	c.each(`SELECT o.id, o.facts, coalesce(l.amount, 0), CAST(coalesce(taken.amount, 0) AS bigint) FROM v_earners AS o
		LEFT JOIN lots AS l ON l.origin = o.origin AND l.tick = o.lot AND l.wallet = o.wallet
		LEFT JOIN (SELECT id, sum(amount) AS amount FROM (`+clawbacks+`) AS clawbacks GROUP BY id) AS taken ON taken.id = o.id`,
		[]any{&order, &text, &granted, &taken}, func() {
			var facts orderFacts
			if json.Unmarshal([]byte(text), &facts) != nil {
				return // checkOrderFacts has said so
			}
			if facts.Payment != nil && granted != facts.Payment.Points {
				c.found("order "+order, "should have a lot of %d, not %d", facts.Payment.Points, granted)
			}
			if due := facts.shouldEarn(); granted-taken != due {
				c.found("order "+order, "should have earned %d, not %d", due, granted-taken)
			}
			for _, spend := range facts.Spends {
				if spend.Restored != facts.reversed() {
					c.found("order "+order, "should have restored a spend of %d only if cancelled or fully refunded", spend.Amount)
				}
			}
		})

	// An order that changes hands leaves its old lot behind, clawed back in full.
	c.balance("lot %s:%s", "should have had %s clawed back, not %s", "origin, tick", `
		SELECT origin, lot, amount FROM (`+clawbacks+`) AS clawbacks
		UNION ALL SELECT * FROM (
			SELECT origin, tick, amount FROM lots WHERE event IN (SELECT '' UNION ALL SELECT id FROM v_applied
				WHERE type IN ('order.paid', 'opening.lot') AND data ->> 'order_id' IS NOT NULL)
			EXCEPT SELECT origin, lot, points FROM v_earners
		) AS forfeited`, `
		SELECT jsonb(prefer) -> 0 ->> 'origin', CAST(jsonb(prefer) -> 0 ->> 'tick' AS bigint), amount FROM uses WHERE kind = 'clawback'`)
}

// checkEntitlements finds the products of every paid order, and every one that was restored.
func checkEntitlements(c *checker) {
	const (
		row    = "the entitlement of account %s to order %s, product %s"
		stored = `SELECT origin, order_id, product FROM entitlements`
		given  = `SELECT origin, data ->> 'order_id', data ->> 'product' FROM v_applied WHERE type = 'entitlement.granted'`
	)
	bought := `SELECT origin, orders.id, product.value FROM ` + ordersListing("products") + `, {texts}(jsonb(facts) -> 'payment' -> 'products') AS product`
	c.within(row, "should exist, because it was bought or granted",
		given+` EXCEPT `+given+` AND data ->> 'order_id' IN (SELECT item FROM v_lines WHERE action = 'given') UNION ALL `+bought, stored)
	c.within(row, "should have been bought or granted", stored, bought+` UNION ALL `+given)
}
