package store

import "slices"

// A parameter is one of the server's settings, and the SQL for its value. Each is set in the
// transaction, not on the connection, so that a pooler may share that.
type parameter struct{ name, value string }

// Every bulk query is a loop of index probes. Planning it anew each time, or by the statistics of a
// table that was small a minute ago, only does harm.
var planParameters = []parameter{
	{"plan_cache_mode", "'force_generic_plan'"},
	{"enable_seqscan", "'off'"},
	{"enable_bitmapscan", "'off'"},
	{"jit", "'off'"},
}

var writeParameters = []parameter{
	{"lock_timeout", "'2s'"},
	// A paused process must not keep its locks.
	{"idle_in_transaction_session_timeout", "'10s'"},
	// Nor may a host that vanishes in the middle of a message, when its session is not idle.
	{"tcp_keepalives_idle", "'5s'"},
	{"tcp_keepalives_interval", "'5s'"},
	{"tcp_user_timeout", "'15s'"},
	// A commit must be durable whatever the default.
	{"synchronous_commit", "replace(current_setting('synchronous_commit'), 'off', 'on')"},
}

// opening returns the statements that start a transaction. It leaves out the parameters that the
// server does not know, as an engine that is only compatible with PostgreSQL may not.
func opening(begin string, known []string, parameters ...[]parameter) []statement {
	var calls []string
	for _, p := range slices.Concat(parameters...) {
		if slices.Contains(known, p.name) {
			calls = append(calls, "set_config('"+p.name+"', "+p.value+", true)")
		}
	}
	return []statement{{sql: begin}, {sql: "SELECT " + commas(calls)}}
}
