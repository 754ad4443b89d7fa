package main

import (
	"encoding/csv"
	"fmt"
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

func (f migrationFiles) legacyEmails() (emails []string, err error) {
	rows, err := readCSV(f.Legacy)
	for _, row := range rows {
		if strings.Contains(row[1], "@") {
			emails = append(emails, row[1])
		}
	}
	return emails, err
}

func readCSV(path string) ([][]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return csv.NewReader(file).ReadAll()
}
