package verify

// checkLinks finds each link between accounts that exist, and with an owner that merges explain.
func checkLinks(c *checker) {
	c.within("link %s", "should belong to a legacy account of system %s and person %s",
		`SELECT legacy, system, person FROM links`, `SELECT hash, system, person FROM legacy_accounts`)
	c.none("link %s", "should lead to a known account, not to %s", `
		SELECT l.legacy, l.origin FROM links AS l LEFT JOIN accounts AS a ON a.id = l.origin WHERE a.id IS NULL OR NOT a.known`)
	c.none("link %s", "should have a batch that exists or be a person's, and a secret in its key", `
		SELECT legacy FROM links WHERE length(secret) < 26 OR batch NOT IN (SELECT id FROM batches) AND (batch <> 0 OR rule NOT IN ('by_hand', 'by_review', 'by_claim'))`)
	c.none("link %s", "should not be made automatically to account %s, which an operator ruled out", `
		SELECT l.legacy, l.origin FROM links AS l JOIN legacy_accounts AS a ON a.hash = l.legacy, {texts}(jsonb(a.refused)) AS refused
		WHERE a.refused <> '[]' AND refused.value = l.origin AND l.batch NOT IN (SELECT id FROM batches WHERE state = 'importing')`)
	c.none("link %s", "should have ended when its legacy account was withdrawn", `
		SELECT l.legacy FROM links AS l JOIN legacy_accounts AS a ON a.hash = l.legacy WHERE a.reason = 'withdrawn'`)
	c.within("link %s", "is suspended, so person %s should have an open case",
		`SELECT legacy, person FROM links WHERE suspended AND batch NOT IN (SELECT id FROM batches WHERE state = 'reverted')`,
		`SELECT l.legacy, l.person FROM links AS l JOIN reviews AS r ON r.person = l.person WHERE l.suspended AND r.open`)

	// A link stays on a source whose step is not done, as the journal check says of other items. A first
	// import stores its links without locks, and sets their owners right before it ends.
	c.within("a link of account %s", "should be owned by its representative, not by %s", `
		SELECT l.origin, l.owner FROM links AS l JOIN accounts AS a ON a.id = l.origin
		WHERE l.owner <> a.representative AND l.batch NOT IN (SELECT id FROM batches WHERE state IN ('importing', 'reverted'))`, `
		SELECT m.member, m.source FROM v_sides AS m JOIN v_steps AS step ON step.merge_id = m.id
			WHERE step.name = 'links' AND m.until = `+never+` AND (m.undone OR step.state <> 'done')
		UNION ALL SELECT m.member, m.target FROM v_sides AS m JOIN v_steps AS step ON step.merge_id = m.id
			WHERE step.name = 'undo_links' AND step.state = 'abandoned'`)
	c.none("link %s", "was made during merge %s, which was undone, so it should be suspended", `
		SELECT l.legacy, m.id FROM links AS l JOIN v_merges AS m ON m.target = l.origin
		WHERE m.since <= l.tick AND l.tick < m.until AND m.until < `+never+` AND NOT l.suspended
			AND l.batch NOT IN (SELECT id FROM batches WHERE state = 'reverted')`)
}

// checkLegacy finds whatever belongs to a legacy account, an order or a batch beside it. An import
// stores orders and identifiers first, so those are checked only while none is unfinished.
func checkLegacy(c *checker) {
	const settled = `NOT EXISTS (SELECT 1 FROM batches WHERE state IN ('importing', 'reverted'))`
	c.within("legacy accounts of batch %s", "should be of that batch's system, not of %s",
		`SELECT batch, system FROM legacy_accounts`, `SELECT id, system FROM batches`)
	c.none("legacy account %s", "should be decided, and be of a person who exists", `
		SELECT a.hash FROM legacy_accounts AS a WHERE `+settled+` AND (a.reason = 'undecided'
			OR a.person <> a.hash AND NOT EXISTS (SELECT 1 FROM legacy_accounts AS survivor WHERE survivor.hash = a.person))`)
	c.within("legacy account %s", "holds orders, so it should exist",
		`SELECT holder FROM legacy_orders WHERE holder <> '' AND `+settled, `SELECT hash FROM legacy_accounts`)
	c.within("legacy order %s", "has notes, so it should exist", `SELECT order_hash FROM legacy_notes`, `SELECT hash FROM legacy_orders`)
	c.within("case %s", "should be of a legacy account of system %s", `SELECT person, system FROM reviews`, `SELECT hash, system FROM legacy_accounts`)
	c.within("account %s", "is a candidate in an open case, so it should be known",
		`SELECT candidate.value FROM reviews, {texts}(jsonb(record) -> 'candidates') AS candidate WHERE open`, `SELECT id FROM accounts WHERE known`)
}
