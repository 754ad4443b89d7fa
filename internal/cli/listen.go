package cli

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/server"
)

// listenFlags are the flags of every command that answers requests.
type listenFlags struct {
	TLSCert        string `name:"tls-cert" type:"existingfile" and:"tls" placeholder:"PATH" help:"A PEM certificate chain. Needed off loopback."`
	TLSKey         string `name:"tls-key" type:"existingfile" and:"tls" placeholder:"PATH" help:"Its PEM private key."`
	PrivateNetwork bool   `help:"Allow plain HTTP off loopback, because a proxy ends TLS or the network is private."`

	ShutdownDelay   time.Duration `placeholder:"5s" help:"How long to go on answering, unready, after a signal to stop, so that a load balancer can notice. None unless set."`
	ShutdownTimeout time.Duration `default:"20s" help:"How long the requests in flight then have."`
}

// A port is an open listener.
type port struct {
	net.Listener
	// url is where it is reached directly.
	url      string
	shutdown server.Shutdown
}

// listen opens the address that the named flag gave.
func (f listenFlags) listen(ctx context.Context, flag, given string) (*port, error) {
	if f.ShutdownDelay < 0 || f.ShutdownTimeout <= 0 {
		return nil, problem.Invalid("--shutdown-delay cannot be negative, and --shutdown-timeout must be positive: give times such as 5s and 20s")
	}
	address, err := net.ResolveTCPAddr("tcp", given)
	if err != nil {
		return nil, problem.Invalid("%s %q is not an address: write HOST:PORT, such as 127.0.0.1:8080", flag, given)
	}
	if f.TLSCert == "" && !f.PrivateNetwork && !address.IP.IsLoopback() {
		return nil, problem.Invalid("%s %s is off loopback, where keys would travel in the clear: add --tls-cert and --tls-key, or --private-network behind a proxy", flag, given)
	}
	var secure tls.Config
	if f.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(f.TLSCert, f.TLSKey)
		if err != nil {
			return nil, problem.Invalid("--tls-cert and --tls-key are not a PEM certificate and its key: %v", err)
		}
		secure.Certificates = []tls.Certificate{certificate}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address.String())
	if err != nil {
		return nil, err
	}
	scheme := "http"
	if f.TLSCert != "" {
		listener, scheme = tls.NewListener(listener, &secure), "https"
	}
	return &port{listener, scheme + "://" + listener.Addr().String(), server.Shutdown{Delay: f.ShutdownDelay, Timeout: f.ShutdownTimeout}}, nil
}

// serve answers until ctx ends, and then finishes the requests in flight.
func (p *port) serve(ctx context.Context, handler http.Handler) error {
	// Whoever asked for port 0 needs this line, whatever the log's level.
	_ = slog.Default().Handler().Handle(ctx, slog.NewRecord(time.Now(), slog.LevelInfo, "onefold is listening on "+p.url, 0))
	return server.Serve(ctx, p, handler, p.shutdown)
}
