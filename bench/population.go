package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// makePopulation builds the generator in source, and has it write the site's population.
func (s *site) makePopulation(source string, households int, seed uint64) error {
	generator := filepath.Join(s.folder, "population")
	if _, err := measure(exec.CommandContext(s.ctx, "go", "build", "-C", source, "-o", generator, ".")); err != nil {
		return err
	}
	_, err := measure(exec.CommandContext(s.ctx, generator, "make", "-n", fmt.Sprint(households), "-seed", fmt.Sprint(seed), "-out", s.folder))
	return err
}

func (s *site) population() migrationFiles {
	return migrationFiles{filepath.Join(s.folder, "legacy.csv"), filepath.Join(s.folder, "current.csv"), filepath.Join(s.folder, "orders.csv")}
}

func (f migrationFiles) legacyEmails() ([]string, error) {
	return readColumn(f.Legacy, 1, func(row []string) bool { return strings.Contains(row[1], "@") })
}

// readColumn keeps little, because Linux reports no child's peak memory as less than its parent's.
func readColumn(path string, column int, wanted func(row []string) bool) (cells []string, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for rows := csv.NewReader(file); ; {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return cells, nil
		} else if err != nil {
			return nil, err
		}
		if wanted(row) {
			cells = append(cells, strings.Clone(row[column]))
		}
	}
}
