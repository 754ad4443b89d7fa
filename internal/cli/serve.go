package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/worker"
)

const (
	headerTimeout   = 10 * time.Second
	idleTimeout     = 2 * time.Minute
	shutdownTimeout = 20 * time.Second
	maxHeaderBytes  = 64 << 10
)

type serveCommand struct {
	databaseFlags
	Listen  string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (${default})."`
	Workers uint8  `default:"1" help:"Background workers. With 0, confirmed merges wait for \"onefold worker\"."`

	TLSCert        string `name:"tls-cert" type:"existingfile" and:"tls" placeholder:"PATH" help:"A PEM certificate chain. Needed off loopback."`
	TLSKey         string `name:"tls-key" type:"existingfile" and:"tls" placeholder:"PATH" help:"Its PEM private key."`
	PrivateNetwork bool   `help:"Allow plain HTTP off loopback, because a proxy ends TLS or the network is private."`

	OldIDRetention time.Duration `name:"old-id-retention" placeholder:"8760h" help:"How long a merged ID resolves. For ever unless set."`
	Region         string        `placeholder:"KR" help:"The country of phone numbers that have no country code. Unless set, the newest import's, or KR."`
	GoodwillCap    points.Amount `default:"10000" help:"The most points that support may grant in one reconciliation."`
}

func (c *serveCommand) Run(ctx context.Context, console console) error {
	if c.OldIDRetention < 0 || c.GoodwillCap < 0 {
		return problem.Invalid("--old-id-retention and --goodwill-cap cannot be negative: give 0 or more")
	}
	if c.Region != "" {
		if _, err := contact.NewRegion(c.Region); err != nil {
			return problem.Invalid("--region: %v", err)
		}
	}
	listener, scheme, err := c.listen(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	config := c.config()
	config.Retention = c.OldIDRetention
	return withLedger(ctx, config, func(l *ledger.Ledger) error {
		a := app.New(l)
		defer a.Close()
		a.Merges.GoodwillCap, a.Links.PhoneRegion = c.GoodwillCap, c.Region

		ctx, stop := context.WithCancel(ctx)
		var workers sync.WaitGroup
		defer workers.Wait()
		defer stop()
		for range c.Workers {
			workers.Go(func() { worker.New(a).Run(ctx) })
		}
		fmt.Fprintf(console.err, "onefold is listening on %s://%s\n", scheme, listener.Addr())
		return serve(ctx, listener, server.Handler(a))
	})
}

func (c *serveCommand) listen(ctx context.Context) (_ net.Listener, scheme string, _ error) {
	address, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return nil, "", problem.Invalid("--listen %q is not an address: write HOST:PORT, such as 127.0.0.1:8080", c.Listen)
	}
	if c.TLSCert == "" && !c.PrivateNetwork && !address.IP.IsLoopback() {
		return nil, "", problem.Invalid("--listen %s is off loopback, where keys would travel in the clear: add --tls-cert and --tls-key, or --private-network behind a proxy", c.Listen)
	}
	var secure tls.Config
	if c.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
		if err != nil {
			return nil, "", problem.Invalid("--tls-cert and --tls-key are not a PEM certificate and its key: %v", err)
		}
		secure.Certificates = []tls.Certificate{certificate}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address.String())
	if err != nil || c.TLSCert == "" {
		return listener, "http", err
	}
	return tls.NewListener(listener, &secure), "https", nil
}

// serve answers until ctx ends, and then finishes the requests in flight.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	return errors.Join(server.Shutdown(ctx), server.Close())
}
