package verify

// checkCoupons finds every grant, and every use on every ID that it bound.
func checkCoupons(c *checker) {
	const row = "the coupon of account %s with code %s"
	c.deadlines(row,
		`SELECT origin, data ->> 'code', data ->> 'expires_at' FROM v_applied WHERE type = 'coupon.granted'`,
		`SELECT origin, code, expires_at FROM coupons`)
	c.balance(row, "should be marked as used by event %s %s times, not %s", "origin, code, event",
		`SELECT member, data ->> 'code', id, 1 FROM v_bound WHERE type = 'coupon.redeemed'`,
		`SELECT origin, code, used_by, 1 FROM coupons WHERE used_by <> ''
			EXCEPT SELECT origin, code, used_by, 1 FROM coupons WHERE `+usedBeforeLoad)
}

// checkSanctions finds every sanction on every ID that it bound, in force unless something lifted it.
func checkSanctions(c *checker) {
	const (
		row     = "the sanction on account %s named %s"
		imposed = `FROM v_bound WHERE type = 'sanction.imposed'`
	)
	c.deadlines(row,
		`SELECT member, data ->> 'sanction_id', data ->> 'until' `+imposed,
		`SELECT origin, name, until FROM sanctions`)
	c.within(row, "should have a kind that was imposed, not %s",
		`SELECT origin, name, kind FROM sanctions WHERE kind <> '' OR until <> 0`,
		`SELECT member, data ->> 'sanction_id', data ->> 'kind' `+imposed)
	c.within(row, "should be a ban",
		`SELECT member, data ->> 'sanction_id' `+imposed+` AND data ->> 'kind' = 'ban'`,
		`SELECT origin, name FROM sanctions WHERE kind = 'ban'`)
	c.none(row, "would be overlooked: account %s should be marked as sanctioned", `
		SELECT s.origin, s.name, r.id FROM sanctions AS s JOIN accounts AS a ON a.id = s.origin JOIN accounts AS r ON r.id = a.representative
		WHERE s.kind <> '' AND NOT r.sanctioned`)

	c.within("event %s", "should have lifted a sanction",
		`SELECT id FROM v_binding WHERE type = 'sanction.lifted'`,
		`SELECT e.id FROM v_bound AS e JOIN sanctions AS s ON s.origin = e.member AND s.name = e.data ->> 'sanction_id' WHERE s.lifted`)
	// A lift reaches every share, even through an undo. So an ID that was ever merged may owe its
	// lift to another such ID.
	c.within(row, "should be in force, because no event lifted it",
		`SELECT origin, name FROM sanctions WHERE lifted`, `
		WITH lifts AS (SELECT member, data ->> 'sanction_id' AS name FROM v_bound WHERE type = 'sanction.lifted'),
			merged AS (SELECT source AS id FROM v_merges UNION SELECT target FROM v_merges)
		SELECT member, name FROM lifts
		UNION ALL SELECT origin, name FROM sanctions
			WHERE origin IN (SELECT id FROM merged) AND name IN (SELECT name FROM lifts WHERE member IN (SELECT id FROM merged))`)
	c.within(row, "should be in force, because no takeover undo lifted it",
		`SELECT origin, name FROM sanctions WHERE pardoned`,
		`SELECT origin, item FROM v_lines WHERE action = 'lifted'`)
}

// checkLogins matches logins with the events that added them, by account, tick and provider. All
// accounts of one commit share their ticks, so a join, which may leave the account till last, would be quadratic.
func checkLogins(c *checker) {
	const matched = `WITH
		added AS (SELECT id, applied_to, tick, data ->> 'provider' AS provider, data ->> 'subject' AS subject FROM v_applied WHERE type IN ('login.added', 'opening.login')),
		matched AS (
			SELECT max(origin) AS origin, tick, provider, max(subject) AS subject FROM (
				SELECT coalesce(s.representative, l.origin) AS holder, l.tick, l.provider, l.origin, NULL AS subject FROM logins AS l
					LEFT JOIN v_spans AS s ON s.member = l.origin AND s.since < l.tick AND l.tick < s.until
				UNION ALL SELECT applied_to, tick, provider, NULL, subject FROM added) AS sides
			GROUP BY holder, tick, provider HAVING count(origin) > 0 AND count(subject) > 0) `
	c.within("login %s", "should have been added by an event, or restored by a takeover undo",
		`SELECT origin || ':' || tick FROM logins`,
		matched+`SELECT origin || ':' || tick FROM matched UNION ALL SELECT item FROM v_lines WHERE action = 'restored'
			UNION ALL SELECT l.origin || ':' || l.tick FROM logins AS l
			JOIN v_applied AS e ON e.origin = l.origin AND e.tick = l.tick WHERE e.type = 'login.removed' AND l.removed`)
	// Adding a login that the account has makes no row, so one row will do for all its events. That row
	// may have been erased with any ID of the account as it then was.
	c.within("event %s", "should have added a login", matched+`
		SELECT min(id) FROM (SELECT id, provider, subject, 0 AS found FROM added UNION ALL SELECT NULL, provider, subject, 1 FROM matched) AS sides
		GROUP BY provider, subject HAVING sum(found) = 0`, `
		SELECT e.id FROM v_applied AS e JOIN (SELECT id FROM accounts WHERE erasure > 0
			UNION SELECT s.representative FROM v_spans AS s JOIN accounts AS a ON a.id = s.member WHERE a.erasure > 0) AS bereft ON bereft.id = e.applied_to`)
	c.none("login %s:%s", "cannot be %s", `SELECT origin, tick, status FROM logins WHERE status NOT IN ('active', 'unproven', 'dropped')`)
}
