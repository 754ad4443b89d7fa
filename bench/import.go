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
)

const deltaRows = 1000

// migrationFiles are the inputs of a migration.
type migrationFiles struct {
	Legacy  string `required:"" type:"existingfile" help:"The legacy export, as plain CSV with columns id, email and phone."`
	Current string `required:"" type:"existingfile" help:"The current export, likewise."`
	Orders  string `required:"" type:"existingfile" help:"The orders, with a column order_id."`
}

func (f migrationFiles) importInto(s *site) (cost, error) {
	return measure(s.onefold("import", f.Legacy, f.Current, "--orders", f.Orders, "--system", "shop", "--release"))
}

type importBenchmark struct {
	siteFlags
	migrationFiles
	Rounds int `default:"3" help:"How often to run each."`
}

func (b *importBenchmark) Run(ctx context.Context) error {
	if b.Rounds < 1 {
		return errors.New("--rounds must be at least 1")
	}
	return withSite(ctx, b.siteFlags, func(s *site) error {
		var ours, theirs, peakMiB series
		for range b.Rounds {
			copied, err := b.plainCopy(s)
			if err != nil {
				return err
			}
			imported, err := b.firstImport(s)
			if err != nil {
				return err
			}
			ours, theirs, peakMiB = append(ours, imported.seconds), append(theirs, copied.seconds), append(peakMiB, imported.peakMiB)
		}
		fmt.Printf("seconds, median (range) of %d\nplain COPY       %v\nimport --release %v, in %v MiB\nimport ÷ COPY    %v\n",
			b.Rounds, theirs, ours, peakMiB, ours.over(theirs))
		delta, err := b.delta(s)
		if err == nil {
			fmt.Printf("a delta of %d rows in each file: %.2f\n", deltaRows, delta.seconds)
		}
		return err
	})
}

func (b *importBenchmark) firstImport(s *site) (spent cost, err error) {
	if b.SQLite {
		s.database += ".next"
	} else if s.database, err = s.newDatabase(); err != nil {
		return spent, err
	}
	if err := s.settle(s.database); err != nil {
		return spent, err
	}
	return b.importInto(s)
}

// delta imports the first rows of each file again under new IDs, so that each account is a rival and
// each order new.
func (b *importBenchmark) delta(s *site) (cost, error) {
	var files migrationFiles
	for path, from := range map[*string]string{&files.Legacy: b.Legacy, &files.Current: b.Current, &files.Orders: b.Orders} {
		lines, err := firstLines(from, 1+deltaRows)
		if err != nil {
			return cost{}, err
		}
		*path = filepath.Join(s.folder, "delta-"+filepath.Base(from))
		if err := os.WriteFile(*path, []byte(strings.Join(lines, "\nnew-")), 0o600); err != nil {
			return cost{}, err
		}
	}
	return files.importInto(s)
}

// plainCopy loads the files as text, one after the other, into tables that have their indexes.
func (b *importBenchmark) plainCopy(s *site) (cost, error) {
	database, err := s.newDatabase()
	if err != nil {
		return cost{}, err
	}
	create, load := []string{"-q", "-v", "ON_ERROR_STOP=1", database}, []string{"-q", "-v", "ON_ERROR_STOP=1", database}
	for _, t := range []struct{ name, path, indexed string }{
		{"legacy", b.Legacy, "id email phone"}, {"current", b.Current, "id email phone"}, {"orders", b.Orders, "order_id"},
	} {
		header, err := firstLines(t.path, 1)
		if err != nil {
			return cost{}, err
		}
		create = append(create, "-c", fmt.Sprintf("CREATE TABLE %s (%s text)", t.name, strings.ReplaceAll(header[0], ",", " text, ")))
		for column := range strings.FieldsSeq(t.indexed) {
			create = append(create, "-c", fmt.Sprintf("CREATE INDEX ON %s (%s)", t.name, column))
		}
		load = append(load, "-c", fmt.Sprintf(`\copy %s FROM '%s' CSV HEADER`, t.name, strings.ReplaceAll(filepath.ToSlash(t.path), "'", "''")))
	}
	if _, err := measure(exec.CommandContext(s.ctx, "psql", create...)); err != nil {
		return cost{}, err
	}
	if err := s.settle(database); err != nil {
		return cost{}, err
	}
	return measure(exec.CommandContext(s.ctx, "psql", load...))
}

func firstLines(path string, count int) (lines []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	scanner := bufio.NewScanner(file)
	for len(lines) < count && scanner.Scan() {
		lines = append(lines, scanner.Text())
	}
	if len(lines) == 0 {
		return nil, errors.Join(scanner.Err(), fmt.Errorf("%s is empty", path))
	}
	return lines, scanner.Err()
}
