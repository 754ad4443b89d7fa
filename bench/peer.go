package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// baselinePairs is how many merges the baseline's seed has room for.
	baselinePairs = 40_000
	// mergeClients is where merge.pgbench is fastest.
	mergeClients = 16
)

// A peer is hand-written SQL under pgbench, in a database beside the site's.
type peer struct {
	*site
	folder, plain string
}

func (p *peer) seed() (err error) {
	if p.plain, err = p.newDatabase(); err != nil {
		return err
	}
	_, err = measure(exec.CommandContext(p.ctx, "psql", "-v", "ON_ERROR_STOP=1", "-qf", filepath.Join(p.folder, "schema.sql"), p.plain))
	return errors.Join(err, p.settle(p.plain))
}

var transactionRate = regexp.MustCompile(`tps = ([\d.]+)`)

func (p *peer) run(script string, connections int, more ...string) (float64, error) {
	output, err := exec.CommandContext(p.ctx, "pgbench", slices.Concat(more, []string{
		"-n", "-M", "prepared", "-c", strconv.Itoa(connections), "-j", strconv.Itoa(min(connections, 2)),
		"-f", filepath.Join(p.folder, script), p.plain,
	})...).CombinedOutput()
	rate := transactionRate.FindSubmatch(output)
	if err != nil || rate == nil {
		return 0, errors.Join(err, fmt.Errorf("pgbench: %s", output))
	}
	return strconv.ParseFloat(string(rate[1]), 64)
}

func (p *peer) check() error {
	const gap = "SELECT (SELECT sum(points) FROM balances) - (SELECT sum(remaining) FROM point_lots)"
	output, err := exec.CommandContext(p.ctx, "psql", "-Atc", gap, p.plain).Output()
	if found := strings.TrimSpace(string(output)); err == nil && found != "0" {
		return fmt.Errorf("the baseline's balances and lots differ by %s", found)
	}
	return err
}
