package verify

// checkErasures finds nothing of a person whose erasure is on record.
func checkErasures(c *checker) {
	const (
		erased = `JOIN accounts AS a ON a.erasure > 0 AND a.id = `
		purged = `JOIN accounts AS a ON a.erasure = 2 AND a.id = `
		legacy = `JOIN legacy_accounts AS a ON a.reason = 'erased' AND a.hash = `
	)
	c.balance("account %s", "the record of erasures puts it at degree %s, not %s", "id", `
		SELECT a.id, CASE e.stage WHEN 'purged' THEN 2 ELSE 1 END FROM erasures AS e JOIN accounts AS a ON a.representative = e.subject WHERE e.side = 'current'`,
		`SELECT id, erasure FROM accounts WHERE erasure > 0`)
	c.balance("legacy account %s", "should be erased and empty %s times, not %s", "hash",
		`SELECT subject, 1 FROM erasures WHERE side = 'legacy'`,
		`SELECT hash, CASE length(sealed) WHEN 0 THEN 1 ELSE 2 END FROM legacy_accounts WHERE reason = 'erased'`)

	some := false
	var subject string
	if c.each(`SELECT subject FROM erasures LIMIT 1`, []any{&subject}, func() { some = true }); !some {
		return
	}
	c.none("account %s", "was erased, so it should have no %s", `
		SELECT a.id, 'profile' FROM profiles `+erased+`account
		UNION SELECT a.id, 'login' FROM logins `+erased+`origin
		UNION SELECT a.id, 'reason for a sanction' FROM sanctions `+erased+`origin WHERE length(reason) > 0
		UNION SELECT a.id, 'link' FROM links `+erased+`origin WHERE batch NOT IN (SELECT id FROM batches WHERE state IN ('importing', 'reverted'))
		UNION SELECT a.id, 'hash of personal data in an event' FROM events `+erased+`CASE reroute WHEN '' THEN account ELSE reroute END
			WHERE type IN ('login.added', 'login.removed', 'opening.login', 'sanction.imposed')
			AND coalesce(jsonb(data) ->> 'subject', jsonb(data) ->> 'reason', '') <> 'erased'`)
	c.none("account %s", "was purged, so it should have no %s", `
		SELECT a.id, asset FROM v_items `+purged+`origin UNION SELECT id, 'events' FROM accounts WHERE erasure = 2 AND last_event <> ''`)
	c.none("legacy account %s", "was erased, so it should have no %s", `
		SELECT a.hash, 'link' FROM links `+legacy+`legacy UNION SELECT a.hash, 'case' FROM reviews AS r `+legacy+`r.person
		UNION SELECT a.hash, 'note' FROM legacy_notes AS n JOIN legacy_orders AS o ON o.hash = n.order_hash `+legacy+`o.holder
		UNION SELECT subject, 'order' FROM erasures JOIN legacy_orders ON holder = subject WHERE side = 'legacy' AND stage = 'purged'`)
}
