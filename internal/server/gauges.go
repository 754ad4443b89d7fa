package server

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// gaugesOf describes the database, so every server and worker reports the same figures.
func gaugesOf(b store.Backlog, now tick.Time) prometheus.Gatherer {
	registry := prometheus.NewRegistry()
	in := promauto.With(registry)
	count := func(name, help string, n int64) {
		in.NewGauge(prometheus.GaugeOpts{Name: name, Help: help}).Set(float64(n))
	}
	age := func(name, help string, since tick.Time) {
		gauge := in.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
		if since != 0 && since < now {
			gauge.Set(now.UTC().Sub(since.UTC()).Seconds())
		}
	}
	count("onefold_held_facts", "Facts that wait, parked or not.", b.Holds)
	count("onefold_parked_facts", "Facts that wait for an operator.", b.ParkedHolds)
	age("onefold_oldest_hold_age_seconds", "How long the oldest held fact has waited.", b.OldestHold)
	count("onefold_running_merges", "Merges that are reserved, transferring or reverting.", b.RunningMerges)
	count("onefold_stalled_merges", "Merges whose step keeps failing.", b.StalledMerges)
	age("onefold_merge_wait_seconds", "How long the merge that is most overdue has waited for a worker.", b.OldestDue)
	count("onefold_open_adjustments", "Adjustments that wait for an operator to reconcile their merge.", b.OpenAdjustments)
	count("onefold_outbox_changes", "Changes that the webhook furthest behind has yet to pass.", b.Unsent)
	age("onefold_outbox_lag_seconds", "The age of the oldest of those changes.", b.OldestUnsent)
	count("onefold_unsent_messages", "Mail and text messages to customers that are yet to be sent.", b.Messages)
	return registry
}
