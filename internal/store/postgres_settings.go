package store

import (
	"slices"
	"time"
)

// A parameter is one of the server's settings, and the SQL for its value.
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

// readDefaults take back the limits that would cut a slow reader off. It holds no locks.
var readDefaults = []parameter{{"idle_in_transaction_session_timeout", "NULL"}, {"tcp_user_timeout", "NULL"}}

// openings are the statements that start a connection, and each mode of transaction.
type openings struct{ connection, write, read, glance []statement }

// openingsFor makes the settings once for a connection that is onefold's own, and in each
// transaction for one that a pooler shares. It leaves out the parameters that the server does not
// know, as an engine that is only compatible with PostgreSQL may not.
func openingsFor(known []string, pooled bool) openings {
	set := func(local string, parameters ...[]parameter) []statement {
		var calls []string
		for _, p := range slices.Concat(parameters...) {
			if slices.Contains(known, p.name) {
				calls = append(calls, "set_config('"+p.name+"', "+p.value+", "+local+")")
			}
		}
		return []statement{{sql: "SELECT " + commas(calls)}}
	}
	write := []statement{{sql: "BEGIN ISOLATION LEVEL READ COMMITTED"}}
	read := []statement{{sql: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}}
	if pooled {
		return openings{
			write:  append(write, set("true", planParameters, writeParameters)...),
			read:   append(read, set("true", planParameters)...),
			glance: set("true", planParameters),
		}
	}
	return openings{connection: set("false", planParameters, writeParameters), write: write, read: append(read, set("true", readDefaults)...)}
}

const (
	plansKey = "plans"
	planLife = time.Second
)

// plans counts how long a connection has worked with the same ones. On a table that is empty every
// index looks alike, and PostgreSQL would keep a wrong choice until it next analyzed the table.
type plans struct{ used time.Duration }

func (p *plans) usedSince(start time.Time) { p.used += time.Since(start) }

// renewal returns the statement that has them made anew, if that is due.
func (p *plans) renewal() []statement {
	if p.used < planLife {
		return nil
	}
	p.used = 0
	return []statement{{sql: "DISCARD PLANS"}}
}
