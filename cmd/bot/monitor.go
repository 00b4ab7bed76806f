package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"
)

// errHTTPAddr does not quote the value, which may be a secret on the wrong line.
var errHTTPAddr = errors.New("HTTP_ADDR must be an address of this machine and a port, such as 127.0.0.1:9090 or :9090")

// checkHTTPAddr checks only the form, because a running bot would be holding the port.
func (s *settings) checkHTTPAddr() error {
	if _, _, err := net.SplitHostPort(s.httpAddr); s.httpAddr != "" && err != nil {
		return errHTTPAddr
	}
	return nil
}

// serveMonitor serves health and metrics at address until stop is called.
func serveMonitor(ctx context.Context, address string, handler http.Handler, log *slog.Logger) (stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if refusal, ok := errors.AsType[*os.SyscallError](err); ok {
		return nil, fmt.Errorf("HTTP_ADDR: cannot listen on %s: %w\nChoose another address, or leave HTTP_ADDR empty", address, refusal.Err)
	}
	if err != nil {
		return nil, errHTTPAddr
	}
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
	}
	log.Info("serving /healthz and /metrics", "address", listener.Addr())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("no longer serving /healthz and /metrics", "err", err)
		}
	}()
	return func() { server.Close(); <-done }, nil
}
