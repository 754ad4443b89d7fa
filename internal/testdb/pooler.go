package testdb

import (
	"fmt"
	"os"
	"path/filepath"
)

// Round robin hands each transaction another connection, so that reliance on a session shows.
const poolerSettings = `[databases]
* = host=%[1]s port=%[2]d user=%[3]s
[pgbouncer]
listen_addr = %[1]s
listen_port = %[4]d
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
server_login_retry = 1
default_pool_size = 20
max_client_conn = 500
log_connections = 0
log_disconnections = 0
`

// A Pooler is a private PgBouncer in transaction mode.
type Pooler struct{ *daemon }

// StartPooler puts PgBouncer in front of every database of a server. The error is ErrAbsent if
// PgBouncer is not installed.
func StartPooler(server *Server) (*Pooler, error) {
	program, err := findProgram("pgbouncer", "/usr/sbin")
	if err != nil {
		return nil, err
	}
	d, err := newDaemon("")
	if err != nil {
		return nil, err
	}
	d.commandLine = func() ([]string, error) {
		path := filepath.Join(d.dir, "pgbouncer.ini")
		return []string{program, path}, os.WriteFile(path, fmt.Appendf(nil, poolerSettings, loopback, server.port, role, d.port), 0o644)
	}
	if err := d.start(); err != nil {
		return nil, err
	}
	return &Pooler{d}, nil
}
