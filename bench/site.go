package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// siteFlags say what a benchmark of the server runs on.
type siteFlags struct {
	SQLite   bool   `name:"sqlite" help:"Run onefold on SQLite instead of PostgreSQL."`
	Postgres string `placeholder:"URL" help:"A server on which to create and drop databases, instead of starting one."`
	Binary   string `type:"existingfile" help:"A onefold to run, instead of building the working tree's."`
}

// A site is onefold on a new database, with everything on that it has in production.
type site struct {
	ctx                      context.Context
	folder, binary, database string
	postgres                 cluster
	key, address             string
	server                   *exec.Cmd
}

// withSite gives run a site, with a durable PostgreSQL beside it even if onefold is on SQLite.
func withSite(ctx context.Context, flags siteFlags, run func(*site) error) (err error) {
	s := &site{ctx: ctx, binary: flags.Binary}
	if s.folder, err = os.MkdirTemp("", "onefold-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(s.folder)
	if s.binary == "" {
		if s.binary, err = buildOnefold(ctx, s.folder); err != nil {
			return err
		}
	}
	if s.postgres, err = openCluster(flags.Postgres); err != nil {
		return err
	}
	defer s.postgres.Close()
	if s.database = filepath.Join(s.folder, "onefold.db"); !flags.SQLite {
		if s.database, err = s.newDatabase(); err != nil {
			return err
		}
	}
	if err := s.createKey(); err != nil {
		return err
	}
	defer s.stop()
	return run(s)
}

// onSQLite returns another site, which ends with this one once it is stopped.
func (s *site) onSQLite() (*site, error) {
	folder := filepath.Join(s.folder, "sqlite")
	other := &site{ctx: s.ctx, folder: folder, binary: s.binary, database: filepath.Join(folder, "onefold.db"), postgres: s.postgres}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return nil, err
	}
	return other, other.createKey()
}

func (s *site) createKey() error {
	key, err := s.onefold("keys", "create", "--role", "admin", "--name", "bench").Output()
	s.key = string(bytes.TrimSpace(key))
	return err
}

func (s *site) newDatabase() (string, error) {
	name, err := s.postgres.CreateDatabase()
	return s.postgres.URL(name), err
}

func (s *site) onefold(args ...string) *exec.Cmd {
	command := exec.CommandContext(s.ctx, s.binary, args...)
	command.Env = append(os.Environ(), "ONEFOLD_LOG_LEVEL=warn", "ONEFOLD_DB="+s.database, "ONEFOLD_KEY_FILE="+filepath.Join(s.folder, "onefold.key"))
	return command
}

// load writes rows of the given columns to a file, and loads it.
func (s *site) load(header string, rows func(w io.Writer)) (cost, error) {
	file, err := os.Create(filepath.Join(s.folder, "holdings.csv"))
	if err != nil {
		return cost{}, err
	}
	w := bufio.NewWriter(file)
	fmt.Fprintln(w, header)
	rows(w)
	if err := errors.Join(w.Flush(), file.Close()); err != nil {
		return cost{}, err
	}
	return measure(s.onefold("load", file.Name()))
}

func (s *site) serve(flags ...string) error {
	s.server = s.onefold(append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	log, err := s.server.StderrPipe()
	if err != nil {
		return err
	}
	if err := s.server.Start(); err != nil {
		return err
	}
	lines := bufio.NewReader(log)
	first, err := lines.ReadString('\n')
	_, address, found := strings.Cut(strings.TrimSpace(first), "http://")
	if !found {
		return errors.Join(err, errors.New(first))
	}
	s.address, _, _ = strings.Cut(address, `"`)
	go func() { _, _ = io.Copy(os.Stderr, lines) }()
	return nil
}

// stop ends the server, and returns its peak memory.
func (s *site) stop() (peakMiB float64) {
	if s.server == nil {
		return 0
	}
	_ = s.server.Process.Signal(syscall.SIGTERM)
	_ = s.server.Wait()
	peakMiB, s.server = peakMiBOf(s.server.ProcessState), nil
	return peakMiB
}

// verify stops the server, and checks the books.
func (s *site) verify() (cost, error) {
	s.stop()
	return measure(s.onefold("verify"))
}

// settle leaves PostgreSQL with no work from before that would fall on the next measurement.
func (s *site) settle(database string) error {
	if !strings.HasPrefix(database, "postgres") {
		return nil
	}
	_, err := measure(exec.CommandContext(s.ctx, "psql", "-qc", "VACUUM ANALYZE", "-c", "CHECKPOINT", database))
	return err
}
