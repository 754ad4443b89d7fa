package sqldb

import (
	"cmp"
	"database/sql"
	"net"
	"net/url"

	driver "github.com/go-sql-driver/mysql"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/problem"
)

// MySQLConfig turns a mysql:// URL into the driver's settings. Its parameters are the driver's own,
// and "socket" for a Unix socket.
func MySQLConfig(dsn string) (*driver.Config, error) {
	malformed := problem.Invalid("the DSN is not a MySQL URL: write mysql://USER:PASSWORD@HOST:PORT/DATABASE, with odd characters percent-encoded")
	location, err := url.Parse(dsn)
	if err != nil || len(location.Path) < 2 {
		return nil, malformed
	}
	parameters := location.Query()
	socket := parameters.Get("socket")
	parameters.Del("socket")
	if socket == "" && !outbound.IsLoopback(location.Hostname()) && !parameters.Has("tls") {
		parameters.Set("tls", "true")
	}
	config, err := driver.ParseDSN("tcp(" + net.JoinHostPort(location.Hostname(), cmp.Or(location.Port(), "3306")) + ")/?" + parameters.Encode())
	if err != nil {
		return nil, malformed
	}
	if socket != "" {
		config.Net, config.Addr = "unix", socket
	}
	config.User, config.DBName = location.User.Username(), location.Path[1:]
	config.Passwd, _ = location.User.Password()
	return config, nil
}

func openMySQL(dsn string) (*DB, error) {
	config, err := MySQLConfig(dsn)
	if err != nil {
		return nil, err
	}
	config.ClientFoundRows, config.ParseTime, config.MultiStatements = true, false, false
	config.Logger = &driver.NopLogger{}
	if err := config.Apply(driver.Charset("utf8mb4", "")); err != nil {
		return nil, err
	}
	connector, err := driver.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return &DB{mysql{}, sql.OpenDB(connector), sql.LevelReadCommitted}, nil
}
