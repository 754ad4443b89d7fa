package verify

import "github.com/go-json-experiment/json"

// checkEvents finds each event applied once, held or refused, and the points that it moved. The
// other assets' checks look for the other effects.
func checkEvents(c *checker) {
	const decisions = "('points.spent', 'coupon.redeemed', 'login.added')"
	c.none("event %s", "a %s event cannot be %s", `
		SELECT id, type, status FROM events WHERE NOT (status = 'applied'
			OR status = 'held' AND type NOT IN `+decisions+` OR status = 'refused' AND type IN `+decisions+`)`)
	c.none("event %s", "should have been applied to %s, which represented its account then, not to %s", `
		SELECT e.id, coalesce(s.representative, e.origin), e.applied_to
		FROM v_applied AS e LEFT JOIN v_spans AS s ON s.member = e.origin AND s.since < e.tick AND e.tick < s.until
		WHERE e.applied_to <> coalesce(s.representative, e.origin)`)
	c.within("event %s", "has moved points, so it should be recorded as applied",
		`SELECT event FROM entries WHERE event <> '' UNION SELECT event FROM uses WHERE event <> ''`,
		`SELECT id FROM v_applied`)
	c.balance("event %s", "should be in the chain of account %s %s times, not %s", "id, origin",
		`SELECT id, CASE reroute WHEN '' THEN account ELSE reroute END, 1 FROM events WHERE account <> ''`,
		`SELECT previous, CASE reroute WHEN '' THEN account ELSE reroute END, 1 FROM events WHERE previous <> ''
		UNION ALL SELECT last_event, id, 1 FROM accounts WHERE last_event <> ''`)
	checkHolds(c)
	checkGrants(c)
	checkSpends(c)
}

func checkHolds(c *checker) {
	c.balance("event %s", "should have %s holds, not %s", "id",
		`SELECT id, 1 FROM events WHERE status = 'held'`,
		`SELECT event, 1 FROM holds`)
	c.none("held event %s", "would wait for ever: account %s should be marked as having a backlog", `
		SELECT h.event, h.waits_on FROM holds AS h LEFT JOIN accounts AS a ON a.id = h.waits_on LEFT JOIN accounts AS r ON r.id = a.representative
		WHERE r.id IS NULL OR NOT h.parked AND NOT r.backlog`)

	// One that has failed is before an operator already.
	var event, eventType string
	var sealed []byte
	c.each(`SELECT h.event, e.type, h.sealed FROM holds AS h JOIN events AS e ON e.id = h.event WHERE h.attempts = 0`,
		[]any{&event, &eventType, &sealed}, func() {
			var held struct {
				Type string `json:"type"`
			}
			if text, err := c.vault.Open("held fact", event, sealed); err != nil || json.Unmarshal(text, &held) != nil || held.Type != eventType {
				c.found("held event "+event, "should decrypt to a %s event", eventType)
			}
		})
}

// spends is the applied events that made a use: id, origin, wallet, amount and order.
const spends = `
	SELECT id, origin, data ->> 'wallet' AS wallet, CAST(data ->> 'amount' AS bigint) AS amount, data ->> 'order_id' AS order_id
		FROM v_applied WHERE type = 'points.spent'`

func checkSpends(c *checker) {
	c.balance("event %s", "should have made a use for %s in wallet %s %s times, not %s", "event, origin, wallet",
		`SELECT id, origin, wallet, 1 FROM (`+spends+`) AS spends`,
		`SELECT event, origin, wallet, 1 FROM uses WHERE kind = 'spend' AND for_origin = ''`)
	c.balance("event %s", "should have entries that spend %s, not %s", "event",
		`SELECT id, amount FROM (`+spends+`) AS spends`,
		`SELECT event, -amount FROM entries WHERE kind = 'spend' AND event IN (SELECT event FROM uses WHERE kind = 'spend' AND for_origin = '')`)
	// Only an order gives points back.
	c.balance("use %s:%s", "its event or order makes it %s, not %s", "origin, at", `
		SELECT u.origin, u.at, s.amount FROM (`+spends+`) AS s JOIN uses AS u ON u.event = s.id
			WHERE s.order_id IS NULL AND u.kind = 'spend' AND u.for_origin = ''
		UNION ALL SELECT s.value -> 'use' ->> 'origin', CAST(s.value -> 'use' ->> 'at' AS bigint), CAST(s.value ->> 'amount' AS bigint)
			FROM `+ordersListing("spends")+`, {objects}(jsonb(facts) -> 'spends') AS s WHERE s.value -> 'restored' IS NULL`,
		`SELECT origin, at, amount FROM uses WHERE kind IN ('spend', 'respend') AND for_origin = ''`)
}
