package verify

// checkJournal explains every item's owner.
func checkJournal(c *checker) {
	c.balance("merge %s", "should have %s pages in its journal, not %s", "id",
		`SELECT id, coalesce(CAST(jsonb(record) ->> 'pages' AS bigint), 0) FROM merges`,
		`SELECT merge_id, 1 FROM journal`)
	c.balance("merge %s, step %s", "counts %s items, but its journal lists %s", "id, step",
		`SELECT merge_id, name, items FROM v_steps WHERE name NOT LIKE '%participant:%'`, // those keep their own journals
		`SELECT merge_id, step, 1 FROM v_lines`)

	// An item reaches whoever represents its origin at its tick. From there on, the journal takes it
	// from each owner that it gave it to, but the last. One that never left its origin needs no sorting.
	c.none("%s item %s of account %s", "by the journal, account %s should own it %s times, not %s", `
		WITH lines AS MATERIALIZED (SELECT * FROM v_lines WHERE action IN ('moved', 'returned')),
		moves AS (
			SELECT DISTINCT m.id, l.origin, l.item, replace(l.step, 'undo_', '') AS asset,
				CASE l.action WHEN 'moved' THEN m.since ELSE m.until END AS tick,
				CASE l.action WHEN 'moved' THEN m.source ELSE m.target END AS giver,
				CASE l.action WHEN 'moved' THEN m.target ELSE m.source END AS taker
			FROM lines AS l JOIN v_merges AS m ON m.id = l.merge_id),
		merged AS MATERIALIZED (SELECT origin FROM lines UNION SELECT member FROM v_sides),
		suspects AS MATERIALIZED (
			SELECT i.* FROM v_items AS i LEFT JOIN merged ON merged.origin = i.origin WHERE i.owner <> i.origin OR merged.origin IS NOT NULL),
		parts AS (
			SELECT i.asset, i.item, i.origin, i.tick, coalesce(s.representative, i.origin) AS taker, i.owner AS giver, 1 AS is_item
				FROM suspects AS i LEFT JOIN v_spans AS s ON s.member = i.origin AND s.since < i.tick AND i.tick < s.until
			UNION ALL SELECT asset, item, origin, tick, taker, giver, 0 FROM moves),
		dated AS (SELECT *, max(CASE is_item WHEN 1 THEN tick END) OVER (PARTITION BY asset, origin, item) AS item_tick FROM parts),
		turns AS (
			SELECT asset, item, origin, CASE way WHEN 1 THEN taker ELSE giver END AS owner,
				CASE WHEN is_item = 1 AND way = -1 THEN 0 ELSE way END AS due, CASE WHEN is_item = 1 AND way = -1 THEN 1 ELSE 0 END AS stored
			FROM dated CROSS JOIN (SELECT 1 AS way UNION ALL SELECT -1) AS ways WHERE tick >= item_tick AND taker <> giver)
		SELECT asset, item, origin, owner, sum(due), sum(stored) FROM turns GROUP BY asset, item, origin, owner HAVING sum(due) <> sum(stored)`)

	// An item stays on a source while its step is not done, which leaving it behind is too, and goes
	// back there during an undo. It stays on a target whose undo abandoned its step.
	c.within("the %s of account %s", "should be owned by its representative, not by %s", `
		SELECT i.asset, i.origin, i.owner FROM (
			SELECT asset, origin, owner FROM v_items WHERE moves UNION ALL SELECT 'debt', origin, owner FROM uses WHERE owed - shift > 0) AS i
		CROSS JOIN accounts AS a WHERE a.id = i.origin AND i.owner <> a.representative`, `
		WITH sides AS MATERIALIZED (SELECT * FROM v_sides), steps AS MATERIALIZED (SELECT * FROM v_steps)
		SELECT step.name, m.member, m.source FROM sides AS m JOIN steps AS step ON step.merge_id = m.id
			WHERE m.until = `+never+` AND (m.undone OR step.state <> 'done')
		UNION ALL SELECT replace(step.name, 'undo_', ''), m.member, m.target FROM sides AS m JOIN steps AS step ON step.merge_id = m.id
			WHERE m.undone AND step.state = 'abandoned'`)
}
