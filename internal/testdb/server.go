package testdb

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgconn"
)

// Options describe a Server. The zero value is quick, and would not outlive a power cut.
type Options struct {
	// Durable keeps PostgreSQL's own defaults: fsync, full page writes and the size of its cache.
	Durable bool
	// Settings are more of postgresql.conf, each as "name=value".
	Settings []string
	// Dir is where its folder is made, if not among the temporary files.
	Dir string
}

var quickSettings = []string{"fsync=off", "full_page_writes=off", "shared_buffers=64MB", "max_connections=400"}

// A Server is a private PostgreSQL on loopback. It ends with this process, however that ends.
type Server struct {
	*daemon
	options   Options
	databases atomic.Int64
}

// Start makes a new cluster and starts it. The error is ErrAbsent if PostgreSQL is not installed.
func Start(options Options) (*Server, error) {
	return start(options, "initdb", "--no-sync", "--auth=trust", "--username="+role, "--encoding=UTF8", "--locale=C")
}

// Standby starts a copy of s that follows it by streaming replication.
func (s *Server) Standby() (*Server, error) {
	return start(s.options, "pg_basebackup", "--no-sync", "--checkpoint=fast", "--write-recovery-conf", "--dbname="+s.URL("postgres"))
}

// start has a program of PostgreSQL's fill a data folder, and serves that.
func start(options Options, fill string, arguments ...string) (*Server, error) {
	bin, err := PostgresBin()
	if err != nil {
		return nil, err
	}
	d, err := newDaemon(options.Dir)
	if err != nil {
		return nil, err
	}
	data := "--pgdata=" + filepath.Join(d.dir, "data")
	if output, err := d.command(filepath.Join(bin, fill), append(arguments, data)...).CombinedOutput(); err != nil {
		d.Close()
		return nil, fmt.Errorf("%s: %w: %s", fill, err, output)
	}
	d.commandLine = func() ([]string, error) {
		line := []string{filepath.Join(bin, "postgres"), "-D", "data", "-h", loopback, "-p", strconv.Itoa(d.port), "-k", ""}
		for _, setting := range options.settings() {
			line = append(line, "-c", setting)
		}
		return line, nil
	}
	if err := d.start(); err != nil {
		return nil, err
	}
	return &Server{daemon: d, options: options}, nil
}

func (o Options) settings() []string {
	if o.Durable {
		return o.Settings
	}
	return append(quickSettings[:len(quickSettings):len(quickSettings)], o.Settings...)
}

// CreateDatabase makes an empty database, and returns its name.
func (s *Server) CreateDatabase() (string, error) {
	name := fmt.Sprint("test_", s.databases.Add(1))
	return name, s.Exec("CREATE DATABASE " + name)
}

// Exec runs SQL in the database "postgres".
func (s *Server) Exec(sql string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgconn.Connect(ctx, s.URL("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Exec(ctx, sql).Close()
}

// PostgresBin finds the folder of PostgreSQL's programs. Debian keeps them off the PATH.
func PostgresBin() (string, error) {
	if dir := os.Getenv("ONEFOLD_TEST_POSTGRES_BIN"); dir != "" {
		return dir, nil
	}
	initdb, err := findProgram("initdb", "/usr/lib/postgresql/*/bin")
	return filepath.Dir(initdb), err
}
