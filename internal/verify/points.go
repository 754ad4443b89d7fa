package verify

// A running undo keeps its differences in the column shift until it posts them. A lot then holds
// remaining + expired + shift for its side, and a use's posted debt is owed - shift.

// checkConservation finds every point that was issued: in a lot, expired, or drawn by a use.
func checkConservation(c *checker) {
	c.balance("account %s", "was issued %s points, but its lots were granted %s", "id",
		`SELECT id, issued FROM accounts`,
		`SELECT origin, amount FROM lots`)
	c.balance("lot %s:%s in wallet %s", "was granted %s, but what is left, expired and drawn comes to %s", "origin, tick, wallet",
		`SELECT origin, tick, wallet, amount FROM lots`,
		`SELECT origin, tick, wallet, remaining + expired + shift FROM lots UNION ALL SELECT lot_origin, lot_tick, wallet, amount FROM v_draws`)
	c.none("lot %s:%s", "should have no negative part", `
		SELECT origin, tick FROM lots WHERE amount <= 0 OR remaining < 0 OR expired < 0 OR remaining + expired + shift < 0`)
	c.within("account %s", "has differences that are not posted, so it should be in an undo",
		`SELECT origin FROM lots WHERE shift <> 0 UNION SELECT origin FROM uses WHERE shift <> 0`,
		`SELECT a.id FROM accounts AS a JOIN accounts AS r ON r.id = a.representative WHERE r.moving`)
}

// checkEntries holds lots and debts against the entries that customers are shown.
func checkEntries(c *checker) {
	c.balance("lot %s:%s in wallet %s", "its grant and entries leave %s, not %s", "origin, tick, wallet",
		`SELECT origin, tick, wallet, amount FROM lots UNION ALL SELECT origin, lot, wallet, amount FROM entries WHERE lot <> 0`,
		`SELECT origin, tick, wallet, remaining FROM lots`)
	c.balance("the debt of %s in wallet %s", "its entries come to %s, but its uses owe %s", "origin, wallet",
		`SELECT origin, wallet, -amount FROM entries WHERE lot = 0`,
		`SELECT origin, wallet, owed - shift FROM uses`)
	c.none("the transfer at %s in wallet %s", "should sum to nothing, not %s", `
		SELECT tick, wallet, sum(amount) FROM entries WHERE kind = 'transfer' GROUP BY tick, wallet HAVING sum(amount) <> 0`)
	c.none("entry %s:%s", "a %s entry cannot be of %s", `
		SELECT origin, tick, kind, amount FROM entries WHERE NOT (kind IN ('spend', 'expire', 'clawback') AND amount < 0
			OR kind = 'restore' AND amount > 0 OR kind IN ('transfer', 'adjustment'))`)
}

// checkUses holds each use against its parts.
func checkUses(c *checker) {
	const use = "use %s:%s:%s"
	c.balance(use, "is of %s, but what it drew, owes, was forgiven and has others carry comes to %s", "origin, at, made",
		`SELECT origin, at, made, amount FROM uses`,
		`SELECT origin, at, made, owed + forgiven FROM uses UNION ALL SELECT origin, at, made, amount FROM v_draws
			UNION ALL SELECT for_origin, for_at, for_made, amount FROM uses WHERE for_origin <> ''`)
	c.none(use, "should have no negative part", `
		SELECT origin, at, made FROM uses WHERE owed < 0 OR forgiven < 0 OR owed - shift < 0
		UNION SELECT origin, at, made FROM v_draws WHERE amount <= 0`)
	c.balance(use, "should list the carrier %s:%s %s times, not %s", "origin, at, made, carrier, carrier_made",
		`SELECT for_origin, for_at, for_made, origin, made, 1 FROM uses WHERE for_origin <> ''`,
		`SELECT origin, at, made, carrier.value ->> 'origin', CAST(carrier.value ->> 'made' AS bigint), 1
			FROM uses, {objects}(jsonb(carriers)) AS carrier WHERE carriers <> '[]'`)
	c.within(use, "only goodwill for a spend that was carried forgives, but %s is forgiven",
		`SELECT origin, at, made, forgiven FROM uses WHERE forgiven > 0 AND carriers = '[]'`,
		`SELECT origin, at, made, forgiven FROM uses WHERE kind = 'clawback' AND event IN (SELECT id FROM events WHERE type = 'opening.lot')`)
}

// checkWallets recomputes the totals from which balances are read.
func checkWallets(c *checker) {
	totals := func(field string) string {
		return `SELECT accounts.id, total.value ->> 'wallet', coalesce(CAST(total.value ->> '` + field + `' AS bigint), 0)
			FROM accounts, {objects}(jsonb(wallets)) AS total`
	}
	c.balance("account %s, wallet %s", "its lots hold %s, but its total says %s", "owner, wallet",
		`SELECT owner, wallet, remaining FROM lots`, totals("points"))
	c.balance("account %s, wallet %s", "its uses owe %s, but its total says %s", "owner, wallet",
		`SELECT owner, wallet, owed - shift FROM uses`, totals("debt"))
}

// checkAdjustments holds each merge's adjustments against the uses that carry spending for it. A
// reconciliation under way, or a write-off, lets the carriers fall without the adjustment.
func checkAdjustments(c *checker) {
	const adjustments = `SELECT merges.id, merges.state, a.value AS a FROM merges, {objects}(jsonb(record) -> 'adjustments') AS a`
	c.none("merge %s, creditor %s, wallet %s", "its adjustment is for %s, but %s is carried", `
		WITH adjustments AS MATERIALIZED (`+adjustments+`),
		unsettled AS (
			SELECT adjustments.id, a ->> 'creditor' AS creditor, a ->> 'wallet' AS wallet, a -> 'open' IS NOT NULL AND busy.merge_id IS NULL AS exact,
				CAST(a ->> 'amount' AS bigint) - coalesce(CAST(a ->> 'repaid' AS bigint), 0) AS amount
			FROM adjustments LEFT JOIN (
				SELECT DISTINCT merge_id FROM v_steps WHERE name = 'reconcile' AND state <> 'done') AS busy ON busy.merge_id = adjustments.id
			WHERE a ->> 'asset' = 'points' AND (a -> 'open' IS NOT NULL OR a ->> 'resolution' = 'write_off'))
		SELECT id, creditor, wallet, sum(most), sum(carried) FROM (
			SELECT id, creditor, wallet, CASE WHEN exact THEN amount ELSE 0 END AS least, amount AS most, 0 AS carried FROM unsettled
			UNION ALL SELECT merge_id, origin, wallet, 0, 0, amount FROM uses WHERE kind = 'carry') AS sides
		GROUP BY id, creditor, wallet HAVING sum(carried) NOT BETWEEN sum(sides.least) AND sum(most)`)
	c.none("merge %s", "has an open adjustment, so it should not be %s", `
		SELECT id, state FROM (`+adjustments+`) AS adjustments
		WHERE a -> 'open' IS NOT NULL AND state IN ('proposed', 'completed', 'cancelled', 'reverted', 'reconciled')`)
}
