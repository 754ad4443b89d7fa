package store

import (
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/problem"
)

const (
	postgresConnections = 16
	postgresTimeout     = 5 * time.Second
	// silenceTimeout is how long a host may acknowledge nothing before its connection is given up.
	// Left alone, TCP would wait a quarter of an hour for a primary that lost its power.
	silenceTimeout = 15 * time.Second
)

// postgresConfig reads a URL, and chooses what it leaves open.
func postgresConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The cause could quote the password.
		return nil, problem.Invalid("--db is not a PostgreSQL URL, or names a certificate that cannot be read: write postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = postgresConnections
	}
	if config.PingTimeout == 0 {
		config.PingTimeout = postgresTimeout
	}
	conn := config.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = postgresTimeout
	}
	if conn.ValidateConnect == nil {
		// Of several hosts, only the primary is of any use.
		conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	outbound.RequirePostgresTLS(&conn.Config)
	probes := net.KeepAliveConfig{Enable: true, Idle: silenceTimeout / 3, Interval: silenceTimeout / 3, Count: 2}
	conn.DialFunc = (&net.Dialer{KeepAliveConfig: probes, Control: limitSilence}).DialContext
	return config, nil
}
