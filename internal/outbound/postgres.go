package outbound

import (
	"crypto/tls"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// isLocal is true of loopback, and of the folder of a Unix socket.
func isLocal(host string) bool { return strings.HasPrefix(host, "/") || IsLoopback(host) }

// RequirePostgresTLS turns TLS that is optional, as it is by default, into TLS with a checked
// certificate, for every host off this machine. Optional, it protects against nobody who can answer
// in the host's place. The modes that leave no choice, from disable to verify-full, stay as they are.
func RequirePostgresTLS(config *pgconn.Config) {
	ways := append([]*pgconn.FallbackConfig{{Host: config.Host, Port: config.Port, TLSConfig: config.TLSConfig}}, config.Fallbacks...)
	var kept []*pgconn.FallbackConfig
	for _, way := range ways {
		optional := !isLocal(way.Host) && slices.ContainsFunc(ways, func(other *pgconn.FallbackConfig) bool {
			return other.Host == way.Host && other.Port == way.Port && (other.TLSConfig == nil) != (way.TLSConfig == nil)
		})
		switch {
		case !optional:
			kept = append(kept, way)
		case way.TLSConfig != nil:
			kept = append(kept, &pgconn.FallbackConfig{Host: way.Host, Port: way.Port, TLSConfig: checking(way)})
		}
	}
	config.Host, config.Port, config.TLSConfig, config.Fallbacks = kept[0].Host, kept[0].Port, kept[0].TLSConfig, kept[1:]
}

func checking(way *pgconn.FallbackConfig) *tls.Config {
	checked := way.TLSConfig.Clone()
	checked.InsecureSkipVerify, checked.ServerName = false, way.Host
	return checked
}
