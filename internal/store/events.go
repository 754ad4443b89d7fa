package store

import (
	"fmt"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

var eventTable = newTable(table[id.Event, event.Record]{
	name: "events", keys: 1,
	key: func(e *event.Record) *id.Event { return &e.ID },
	columns: columns[event.Record]{
		text("id", func(e *event.Record) *id.Event { return &e.ID }),
		text("account", func(e *event.Record) *id.Account { return &e.Account }),
		text("type", func(e *event.Record) *event.Type { return &e.Type }).fixed(),
		text("data", func(e *event.Record) *string { return &e.Data }),
		text("status", func(e *event.Record) *event.Status { return &e.Status }),
		text("reason", func(e *event.Record) *problem.Code { return &e.Reason }),
		text("reroute", func(e *event.Record) *id.Account { return &e.Reroute }),
		text("applied_to", func(e *event.Record) *id.Account { return &e.AppliedTo }),
		number("generation", func(e *event.Record) *account.Generation { return &e.Generation }),
		number("tick", func(e *event.Record) *tick.Time { return &e.Tick }),
		text("previous", func(e *event.Record) *id.Event { return &e.Previous }),
	},
})

// ChainedEvent returns an event that a chain names. If it has to be loaded, so are some before it.
func (tx *Tx) ChainedEvent(name id.Event, readAhead int) *event.Record {
	if tx.Events.Peek(name) == nil {
		var older string
		tx.Select(`WITH RECURSIVE chain (id, depth) AS (SELECT id, 0 FROM events WHERE id = $1
				UNION ALL SELECT (SELECT previous FROM events WHERE events.id = chain.id), depth + 1 FROM chain WHERE depth < $2 AND id <> '')
			SELECT id FROM chain WHERE id <> ''`,
			[]any{string(name), int64(readAhead)}, []any{&older}, func() { tx.Events.Want(id.Event(older)) })
	}
	record := tx.Events.Get(name)
	if record == nil {
		must(fmt.Errorf(`event %q is missing from its account's chain: run "onefold verify"`, name))
	}
	return record
}

var holdTable = newTable(table[id.Event, event.Hold]{
	name: "holds", keys: 1,
	key:  func(h *event.Hold) *id.Event { return &h.Event },
	lock: func(tx *Tx) *Rows[id.Event, event.Hold] { return tx.Holds },
	columns: columns[event.Hold]{
		text("event", func(h *event.Hold) *id.Event { return &h.Event }),
		text("waits_on", func(h *event.Hold) *id.Account { return &h.WaitsOn }),
		number("tick", func(h *event.Hold) *tick.Time { return &h.Tick }).fixed(),
		sealed("sealed", func(h *event.Hold) *[]byte { return &h.Sealed }, HoldPurpose, func(h *event.Hold) string { return string(h.Event) }),
		number("attempts", func(h *event.Hold) *int { return &h.Attempts }),
		flag("parked", func(h *event.Hold) *bool { return &h.Parked }),
		text("error", func(h *event.Hold) *string { return &h.Error }),
	},
})

// WaitingHolds is the facts that wait on an ID and are not parked, in order of arrival.
var WaitingHolds = newIndex(index[id.Event, event.Hold]{
	table: holdTable, name: "holds_waiting", origin: "waits_on", order: []string{"tick", "event"},
	where: "NOT parked",
	holds: func(_ Filter, h *event.Hold) bool { return !h.Parked },
})

// HoldsByAge returns the holds after the cursor, which is one of WaitingHolds, oldest first.
func (tx *Tx) HoldsByAge(onlyParked bool, after Cursor, limit int) []*event.Hold {
	from := indexOf(WaitingHolds).rowAt(after)
	where := "WHERE (tick, event) > ($1, $2)"
	if onlyParked {
		where += " AND parked"
	}
	return holdTable.all(tx, where+" ORDER BY tick, event LIMIT $3", int64(from.Tick), string(from.Event), int64(limit))
}
