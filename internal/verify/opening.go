package verify

// checkOpening finds the debts and coupon uses that were loaded, and what had left each loaded lot.
// Of an order's lot some may be booked as a claw-back instead, which checkOrders follows.
func checkOpening(c *checker) {
	c.none("event %s", "should have taken %s points, not %s", `
		SELECT id, sum(most), sum(taken) FROM (
			SELECT id, CASE WHEN data ->> 'order_id' IS NULL THEN 1 ELSE 0 END AS exact, 0 AS taken,
				CAST(data ->> 'amount' AS bigint) - coalesce(CAST(data ->> 'remaining' AS bigint), 0) AS most
				FROM v_applied WHERE type IN ('opening.lot', 'opening.debt')
			UNION ALL SELECT event, 0, amount, 0 FROM uses WHERE kind = 'opening') AS sides
		GROUP BY id HAVING sum(taken) NOT BETWEEN sum(exact * most) AND sum(most)`)

	const (
		row  = "the coupon of account %s with code %s"
		used = `FROM v_bound WHERE type = 'opening.coupon_use'`
	)
	c.within(row, "should be used, as it was loaded", `SELECT member, data ->> 'code' `+used, `SELECT origin, code FROM coupons WHERE used_by <> ''`)
	c.within(row, "should not be marked as used by event %s",
		`SELECT origin, code, used_by FROM coupons WHERE `+usedBeforeLoad, `SELECT member, data ->> 'code', id `+used)
}

const usedBeforeLoad = `used_by IN (SELECT id FROM events WHERE type = 'opening.coupon_use')`

// A loadedOrder is what opening.order says beside a payment, a refund and a dispute's ID.
type loadedOrder struct {
	Cancelled bool `json:"cancelled"`
	Outcome   int  `json:"dispute_outcome"`
}

// addLoaded reads an opening.order as the facts that it stands for.
func (s *orderStory) addLoaded(origin string, tick int64, e orderEvent) {
	s.add("order.paid", origin, tick, e)
	if e.Refunded != nil {
		s.add("order.refunded", origin, tick, e)
	}
	if s.cancelled = s.cancelled || e.Cancelled; e.Outcome != 0 {
		s.disputes[e.Dispute] = max(s.disputes[e.Dispute], e.Outcome)
	}
}
