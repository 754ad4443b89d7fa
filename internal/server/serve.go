package server

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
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
		ErrorLog: log.New(connectionLog{}, "", 0),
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

// A connectionLog takes net/http's own complaints, such as that no file is left for a new connection.
type connectionLog struct{}

func (connectionLog) Write(line []byte) (int, error) {
	if text := strings.TrimSpace(string(line)); strings.Contains(text, "TLS handshake error") {
		slog.Debug(text) // anyone can cause one, and it names their address
	} else {
		slog.Warn(text)
	}
	return len(line), nil
}
