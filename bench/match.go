package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

type matchBenchmark struct {
	Legacy  string `required:"" type:"existingfile" help:"The legacy export."`
	Current string `required:"" type:"existingfile" help:"The current export."`
	SQL     string `required:"" type:"existingfile" name:"sql" help:"A script that reads legacy.csv and current.csv, and writes duckdb-decisions.csv."`
	DuckDB  string `default:"duckdb" name:"duckdb" help:"The DuckDB program."`
	Rounds  int    `default:"5" help:"How often to run each, after one round to warm the file cache."`
	Binary  string `type:"existingfile" help:"A onefold to run, instead of building the working tree's."`
}

// A contender is one side of the comparison, with its costs so far.
type contender struct {
	name, output                 string
	command                      func() *exec.Cmd
	seconds, cpuSeconds, peakMiB series
}

func (b *matchBenchmark) compare(ctx context.Context) (ours, theirs *contender, _ error) {
	if b.Rounds < 1 {
		return nil, nil, errors.New("--rounds must be at least 1")
	}
	script, err := b.script()
	if err != nil {
		return nil, nil, err
	}
	folder, err := os.MkdirTemp("", "onefold-bench-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	binary := b.Binary
	if binary == "" {
		if binary, err = buildOnefold(ctx, folder); err != nil {
			return nil, nil, err
		}
	}

	ours = &contender{name: "onefold", output: "decisions.csv", command: func() *exec.Cmd {
		return exec.CommandContext(ctx, binary, "match", b.Legacy, b.Current, "--out", "decisions.csv")
	}}
	theirs = &contender{name: "DuckDB", output: "duckdb-decisions.csv", command: func() *exec.Cmd {
		return exec.CommandContext(ctx, b.DuckDB, "-bail", "-c", script)
	}}
	for round := range 1 + b.Rounds {
		rows := map[int]bool{}
		for _, c := range []*contender{ours, theirs} {
			n, err := c.run(folder, round > 0)
			if rows[n] = true; err != nil {
				return nil, nil, err
			}
		}
		if len(rows) > 1 {
			return nil, nil, errors.New("the two wrote different numbers of decisions")
		}
	}
	return ours, theirs, nil
}

func (b *matchBenchmark) Run(ctx context.Context) error {
	ours, theirs, err := b.compare(ctx)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "median (range) of %d\tseconds\tCPU seconds\tpeak MiB\n", b.Rounds)
	for _, c := range []*contender{ours, theirs} {
		fmt.Fprintf(table, "%s\t%v\t%v\t%v\n", c.name, c.seconds, c.cpuSeconds, c.peakMiB)
	}
	fmt.Fprintf(table, "\nspeed, as a multiple of DuckDB's:  %v\n", theirs.seconds.over(ours.seconds))
	fmt.Fprintf(table, "memory, as a multiple of DuckDB's: %v\n", ours.peakMiB.over(theirs.peakMiB))
	return table.Flush()
}

// script points the SQL at the inputs. For NDJSON it asks for text columns, as the script does of CSV.
func (b *matchBenchmark) script() (string, error) {
	text, err := os.ReadFile(b.SQL)
	script := string(text)
	for name, path := range map[string]string{"legacy": b.Legacy, "current": b.Current} {
		quoted := "'" + strings.ReplaceAll(path, "'", "''") + "'"
		if strings.Contains(filepath.Base(path), ".ndjson") {
			columns := strings.Fields("id email email_verified phone phone_verified name birth_date login last_seen_at status merged_into")
			script = strings.ReplaceAll(script, "read_csv('"+name+".csv', all_varchar = true)",
				"read_ndjson("+quoted+", columns = {"+strings.Join(columns, ": 'VARCHAR', ")+": 'VARCHAR'})")
		}
		script = strings.ReplaceAll(script, "'"+name+".csv'", quoted)
	}
	return "\n" + script, err // A script that opens with "--" would be taken for a flag.
}

// run returns how many lines the contender wrote.
func (c *contender) run(folder string, counts bool) (lines int, err error) {
	command := c.command()
	command.Dir = folder
	spent, err := measure(command)
	if err != nil {
		return 0, err
	}
	if counts {
		c.seconds, c.cpuSeconds, c.peakMiB = append(c.seconds, spent.seconds), append(c.cpuSeconds, spent.cpuSeconds), append(c.peakMiB, spent.peakMiB)
	}
	output, err := os.Open(filepath.Join(folder, c.output))
	if err != nil {
		return 0, err
	}
	scanner := bufio.NewScanner(output)
	for scanner.Scan() {
		lines++
	}
	return lines, errors.Join(scanner.Err(), output.Close(), os.Remove(output.Name()))
}
