package verify

// checkChanges finds every merge and undo in the feed, and no gap.
func checkChanges(c *checker) {
	c.none("the %s", "has %s changes, so its last number and its mark should not be %s", `
		SELECT 'change feed', counted, numbered FROM (
			SELECT count(*) AS counted, coalesce(max(seq), 0) AS numbered FROM changes
			UNION ALL SELECT (SELECT count(*) FROM changes), number FROM marks WHERE name = 'changes') AS ends
		WHERE counted <> numbered`)
	c.balance("merge %s", "should be announced as %s %s times, not %s", "id, type",
		`SELECT id, 'account.merged', 1 FROM v_merges UNION ALL SELECT id, 'merge.undone', 1 FROM v_merges WHERE until < `+never,
		`SELECT jsonb(change) ->> 'merge_id', jsonb(change) ->> 'type', 1 FROM changes
			WHERE jsonb(change) ->> 'type' IN ('account.merged', 'merge.undone')`)
}

// checkParticipants finds no merge left where nobody would take it up.
func checkParticipants(c *checker) {
	c.within("merge %s", "is at participant %s, so it should have a step there that has not ended",
		`SELECT id, calling FROM merges WHERE calling <> ''`,
		`SELECT merge_id, substr(name, 13) FROM v_steps WHERE name LIKE 'participant:%' AND state IN ('pending', 'running', 'failed')
		UNION ALL SELECT merge_id, substr(name, 18) FROM v_steps WHERE name LIKE 'undo_participant:%' AND state IN ('pending', 'running', 'failed')`)
	c.within("merge %s", "is done at participant %s, so it should be swept there",
		`SELECT s.merge_id, substr(s.name, 13) FROM v_steps AS s JOIN v_merges AS m ON m.id = s.merge_id
			WHERE s.name LIKE 'participant:%' AND s.state = 'done' AND NOT m.undone
			EXCEPT SELECT s.merge_id, substr(s.name, 13) FROM v_steps AS s JOIN merges AS m ON m.id = s.merge_id WHERE jsonb(m.record) -> 'erased_at' IS NOT NULL`,
		`SELECT merge_id, participant FROM sweeps`)
}

// checkPayments finds the last event that each provider's payment says it made.
func checkPayments(c *checker) {
	c.within("event %s", "should exist, because a provider's payment counts it", `
		SELECT provider || ':' || order_id || ':' || (jsonb(history) -> 'told' ->> 'events') FROM payments
			WHERE jsonb(history) -> 'told' ->> 'events' IS NOT NULL
			AND NOT EXISTS (SELECT 1 FROM orders WHERE id = order_id AND jsonb(facts) -> 'purged' IS NOT NULL)`,
		`SELECT id FROM events`)
	c.none("the %s payment of order %s", "should wait if the ledger has not been told of it, and only then", `
		SELECT provider, order_id FROM payments WHERE jsonb(history) ->> 'into' IS NULL AND (waiting_since > 0) <>
			(jsonb(history) -> 'reports' -> 'paid' IS NOT NULL AND jsonb(history) -> 'told' -> 'paid' IS NULL)`)
}
