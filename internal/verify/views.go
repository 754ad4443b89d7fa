package verify

import (
	"slices"
	"strings"
)

const never = "9223372036854775807"

// views are what queries may name beside the tables. Each may use those before it.
//
// Every ID's clock runs on through its merges and undos, so the ticks of one ID's items, events and
// merges can be compared.
var views = []struct{ name, query string }{
	// The merges that were confirmed. One stands from since until its undo splits the accounts.
	{"v_merges", `SELECT id, source, target, jsonb(record) -> 'reservation' -> 'side' AS side,
			CAST(jsonb(record) -> 'reservation' ->> 'at' AS bigint) AS since,
			coalesce(CAST(jsonb(record) -> 'undo' ->> 'split_at' AS bigint), ` + never + `) AS until,
			jsonb(record) -> 'undo' IS NOT NULL AS undone
		FROM merges WHERE jsonb(record) -> 'reservation' IS NOT NULL`},
	// Each of those, once for every ID on its source's side.
	{"v_sides", `SELECT member.value AS member, m.id, m.source, m.target, m.since, m.until, m.undone
		FROM v_merges AS m, {texts}(m.side) AS member`},
	// Who represented an ID, and when. Before its first span, it represented itself.
	{"v_spans", `SELECT member, representative, since, lead(since, 1, ` + never + `) OVER (PARTITION BY member ORDER BY since) AS until
		FROM (SELECT member, target AS representative, since FROM v_sides
			UNION ALL SELECT member, source, until FROM v_sides WHERE until < ` + never + `) AS turns`},
	{"v_steps", `SELECT merges.id AS merge_id, step.value ->> 'name' AS name, step.value ->> 'state' AS state,
			coalesce(CAST(step.value ->> 'items' AS bigint), 0) AS items
		FROM merges, {objects}(jsonb(record) -> 'steps') AS step`},
	{"v_lines", `SELECT merge_id, step, action, origin, item.value AS item FROM journal, {texts}(jsonb(items)) AS item`},

	// The applied events, each with the origin of what it made.
	{"v_applied", `SELECT id, type, jsonb(data) AS data, applied_to, tick, CASE reroute WHEN '' THEN account ELSE reroute END AS origin
		FROM events WHERE status = 'applied'`},
	// The events that bind a whole merged account, once for every ID that it had then.
	{"v_binding", `SELECT * FROM v_applied WHERE type IN ('coupon.redeemed', 'opening.coupon_use', 'sanction.imposed', 'sanction.lifted')`},
	{"v_bound", `SELECT applied_to AS member, id, type, data FROM v_binding
		UNION ALL SELECT s.member, e.id, e.type, e.data FROM v_binding AS e
		JOIN v_spans AS s ON s.representative = e.applied_to AND s.member <> e.applied_to AND s.since < e.tick AND e.tick < s.until`},

	// The orders, with the lots that they name. The limits make the database parse each order once.
	{"v_earners", `SELECT id, origin, facts, CAST(parsed ->> 'lot' AS bigint) AS lot,
			parsed -> 'payment' ->> 'wallet' AS wallet, CAST(parsed -> 'payment' ->> 'points' AS bigint) AS points
		FROM (SELECT id, origin, facts, jsonb(facts) AS parsed FROM orders LIMIT ` + never + `) AS orders LIMIT ` + never},
	{"v_draws", `SELECT origin, at, made, wallet, draw.value -> 'lot' ->> 'origin' AS lot_origin,
			CAST(draw.value -> 'lot' ->> 'tick' AS bigint) AS lot_tick, CAST(draw.value ->> 'amount' AS bigint) AS amount
		FROM uses, {objects}(jsonb(draws)) AS draw WHERE draws <> '[]'`},
	// Whatever the journal moves, by its step and its name there. An event last set its owner at tick.
	{"v_items", `SELECT 'points' AS asset, origin, origin || ':' || tick AS item, owner, tick, true AS moves FROM lots
		UNION ALL SELECT 'orders', origin, id, owner, tick, true FROM orders WHERE origin <> '' OR owner <> ''
		UNION ALL SELECT 'entitlements', origin, order_id || ':' || product, owner, tick, true FROM entitlements
		UNION ALL SELECT 'coupons', origin, code, owner, tick, true FROM coupons
		UNION ALL SELECT 'sanctions', origin, name, owner, tick, true FROM sanctions
		UNION ALL SELECT 'logins', origin, origin || ':' || tick, owner, tick, NOT removed FROM logins`},
}

// A view that a query names twice is otherwise stored first, which for these is a whole table.
var inlined = map[string]string{"v_applied": "NOT MATERIALIZED "}

// ordersListing is a FROM clause's start for the orders that may have the list. Few do, and a search
// costs less than parsing.
func ordersListing(list string) string {
	return `(SELECT id, origin, facts FROM orders WHERE facts LIKE '%"` + list + `"%') AS orders`
}

// withViews puts the views that a query needs before it.
func withViews(query string) string {
	var needed []string
	mentions := query
	for _, view := range slices.Backward(views) {
		if strings.Contains(mentions, view.name) {
			needed, mentions = append(needed, view.name+" AS "+inlined[view.name]+"("+view.query+")"), mentions+view.query
		}
	}
	if len(needed) == 0 {
		return query
	}
	slices.Reverse(needed)
	return "WITH " + strings.Join(needed, ",\n") + "\n" + query
}
