package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/privacy"
)

type rotateBenchmark struct {
	siteFlags
	migrationFiles
	Rounds int `default:"3" help:"How often to run each."`
}

func (b *rotateBenchmark) Run(ctx context.Context) error {
	if b.Rounds < 1 {
		return errors.New("--rounds must be at least 1")
	}
	return withSite(ctx, b.siteFlags, func(s *site) error {
		idle, _, err := rotate(s)
		if err == nil {
			_, err = b.importInto(s)
		}
		if err != nil {
			return err
		}
		var ours, theirs, cpu, perSecond series
		var values int64
		for range b.Rounds {
			var rotated, updated cost
			if !b.SQLite {
				if updated, err = bareUpdate(s); err != nil {
					return err
				}
			}
			if rotated, values, err = rotate(s); err != nil {
				return err
			}
			ours, theirs, cpu = append(ours, rotated.seconds), append(theirs, updated.seconds), append(cpu, rotated.cpuSeconds)
			perSecond = append(perSecond, float64(values)/rotated.seconds)
		}
		fmt.Printf("%d values, median (range) of %d\nkeys rotate, seconds  %v, of which %.2f are waits that even an empty database has\n", values, b.Rounds, ours, idle.seconds)
		fmt.Printf("its CPU seconds       %v\nvalues a second       %v\n", cpu, perSecond)
		if !b.SQLite {
			fmt.Printf("bare UPDATE, seconds  %v\nrotate ÷ UPDATE       %v\n", theirs, ours.over(theirs))
		}
		_, err = s.verify()
		return err
	})
}

func rotate(s *site) (spent cost, values int64, err error) {
	if err := s.settle(s.database); err != nil {
		return spent, 0, err
	}
	var output strings.Builder
	command := s.onefold("keys", "rotate", "--json")
	command.Stdout = &output
	if spent, err = measure(command); err != nil {
		return spent, 0, err
	}
	var report privacy.RotationReport
	err = json.Unmarshal([]byte(output.String()), &report)
	for _, count := range report.Resealed {
		values += count
	}
	return spent, values, err
}

// bareUpdate writes the same rows again, with no encryption, no pages and no regard for others' locks.
func bareUpdate(s *site) (cost, error) {
	if err := s.settle(s.database); err != nil {
		return cost{}, err
	}
	arguments := []string{"-q", "-v", "ON_ERROR_STOP=1", s.database}
	for _, table := range []string{"profiles", "legacy_accounts", "legacy_orders"} {
		arguments = append(arguments, "-c", "UPDATE "+table+" SET sealed = sealed")
	}
	return measure(exec.CommandContext(s.ctx, "psql", arguments...))
}
