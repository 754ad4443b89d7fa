package verify

// checkIdentity holds the accounts against the history of merges.
func checkIdentity(c *checker) {
	c.none("account %s", "its representative %s should represent itself, not point at %s", `
		SELECT a.id, a.representative, r.representative FROM accounts AS a LEFT JOIN accounts AS r ON r.id = a.representative
		WHERE r.id IS NULL OR r.representative <> r.id`)
	c.none("account %s", "its merges make %s its representative, not %s", `
		SELECT a.id, coalesce(s.representative, a.id), a.representative
		FROM accounts AS a LEFT JOIN v_spans AS s ON s.member = a.id AND s.until = `+never+`
		WHERE a.representative <> coalesce(s.representative, a.id)`)
	c.balance("account %s", "old ID %s should be listed %s times, not %s", "id, member",
		`SELECT target, member, 1 FROM v_sides WHERE until = `+never,
		`SELECT accounts.id, member.value, 1 FROM accounts, {texts}(jsonb(old_ids)) AS member WHERE old_ids <> '[]'`)
	c.within("account %s", "should exist, because other rows name it", `
		SELECT DISTINCT origin FROM lots UNION ALL SELECT DISTINCT origin FROM uses UNION ALL SELECT origin FROM v_items WHERE asset <> 'points'
		UNION ALL SELECT origin FROM v_applied WHERE origin <> '' UNION ALL SELECT source FROM merges UNION ALL SELECT target FROM merges`,
		`SELECT id FROM accounts WHERE known`)

	c.none("account %s", "its merges put it at generation %s, not %s", `
		SELECT a.id, coalesce(m.generation, 1), a.generation FROM accounts AS a LEFT JOIN (
			SELECT id, max(generation) AS generation
			FROM (SELECT source AS id, generation FROM merges UNION ALL SELECT target, generation FROM merges) AS sides
			WHERE generation > 0 GROUP BY id) AS m ON m.id = a.id
		WHERE a.representative = a.id AND a.generation <> coalesce(m.generation, 1)`)
	c.none("account %s", "its newest standing merge should be %s, not %s", `
		SELECT a.id, m.id, nullif(a.last_merge, '') FROM accounts AS a LEFT JOIN (
			SELECT id, target, row_number() OVER (PARTITION BY target ORDER BY since DESC) AS age FROM v_merges WHERE until = `+never+`
			) AS m ON m.target = a.id AND m.age = 1
		WHERE a.last_merge <> coalesce(m.id, '')`)
	c.none("account %s", "is reserved or moving, so it should be in a running merge, not in %s", `
		SELECT a.id, m.id FROM accounts AS a LEFT JOIN merges AS m ON m.id = a.running
		WHERE a.representative = a.id AND (a.moving OR a.running <> '')
			AND coalesce(m.state, '') NOT IN ('reserved', 'transferring', 'reverting', 'stalled')`)
	c.none("merge %s", "is %s, so it should have reserved account %s", `
		SELECT m.id, m.state, a.id FROM merges AS m JOIN accounts AS a ON a.id = m.target
		WHERE m.state IN ('reserved', 'transferring') AND a.running <> m.id`)
	c.none("merge %s", "its reservation and undo do not fit the state %s", `
		SELECT merges.id, state FROM merges LEFT JOIN v_merges AS m ON m.id = merges.id WHERE NOT CASE
			WHEN m.id IS NULL THEN state IN ('proposed', 'cancelled')
			WHEN NOT m.undone THEN state IN ('reserved', 'transferring', 'stalled', 'completed', 'needs_reconciliation')
			WHEN m.until = `+never+` THEN state IN ('reverting', 'stalled')
			ELSE state IN ('cancelled', 'reverting', 'stalled', 'reverted', 'needs_reconciliation', 'reconciled') END`)
	c.none("account %s", "should have revoked its sessions at its last merge or undo", `
		SELECT a.id FROM v_spans AS s JOIN accounts AS a ON a.id = s.representative
		WHERE s.until = `+never+` AND a.representative = a.id AND a.sessions_valid_after < s.since
		UNION SELECT a.id FROM v_merges AS m JOIN accounts AS a ON a.id = m.target
		WHERE m.until < `+never+` AND a.representative = a.id AND a.sessions_valid_after < m.until`)
}
