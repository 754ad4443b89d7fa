package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const (
	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
)

// A Shutdown says how a server ends.
type Shutdown struct {
	// Delay is how long it goes on answering, unready, so that a load balancer can notice.
	Delay time.Duration
	// Timeout is how long the requests in flight then have.
	Timeout time.Duration
}

// Serve answers until ctx ends, and then finishes the requests in flight.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, shutdown Shutdown) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		// These lines are about failed handshakes, and name the caller's address.
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	slog.Info("onefold is stopping")
	time.Sleep(shutdown.Delay)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdown.Timeout)
	defer cancel()
	err := server.Shutdown(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("some requests were cut off after %s, and are safe to send again: raise --shutdown-timeout to wait longer", shutdown.Timeout)
	}
	return errors.Join(err, server.Close())
}
