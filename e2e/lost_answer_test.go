package e2e

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/testdb"
)

func TestTheAnswerToACommitIsLost(t *testing.T) {
	t.Parallel()
	var toLose atomic.Int64
	s := newSite(t, lossyProxy(t, testdb.Postgres(t), func() bool { return toLose.Add(-1) >= 0 }))
	p := newPair(s.serve("--workers", "0").Client, 0)

	// The server finds out by itself that the commit happened.
	toLose.Store(1)
	if !p.spend(p.Client, 400) || toLose.Load() >= 0 {
		t.Error("the spend was refused, or its commit was not repeated")
	}

	// If it cannot, it says so, and the caller's second try finds out.
	toLose.Store(1000)
	grant := p.grant(p.source, 7)
	p.Post(grant).Refused(http.StatusServiceUnavailable, "unavailable")
	toLose.Store(0)
	if receipt := apitest.Read[ledger.Receipt](p.Post(grant).Expect(http.StatusOK)); !receipt.Replayed {
		t.Errorf("the second try got %+v, want a replay", receipt)
	}
	p.expect(107, 100)
	s.verify()
}

func TestAnswersToCommitsKeepBeingLost(t *testing.T) {
	t.Parallel()
	const every, losses = 5, 15
	var commits atomic.Int64
	var losing atomic.Bool
	s := newSite(t, lossyProxy(t, testdb.Postgres(t), func() bool { return losing.Load() && commits.Add(1)%every == 0 }))
	s.underTraffic(balance(t, s.serve().Client), func() {
		losing.Store(true)
		defer losing.Store(false)
		eventually(t, "enough answers are lost", func() bool { return commits.Load() >= every*losses })
	})
}

// lossyProxy returns another URL of the database. When that has committed and lose says so, the
// connection breaks before the answer gets through.
func lossyProxy(t *testing.T, location string, lose func() bool) string {
	database, err := url.Parse(location)
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(client, database.Host, lose)
		}
	}()
	proxy := *database
	proxy.Host = listener.Addr().String()
	return proxy.String()
}

func relay(client net.Conn, address string, lose func() bool) {
	defer client.Close()
	database, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer database.Close()
	go func() {
		_, _ = io.Copy(database, client)
		_ = database.Close()
	}()
	for answers := pgproto3.NewFrontend(database, nil); ; {
		message, err := answers.Receive()
		if done, ok := message.(*pgproto3.CommandComplete); err != nil || ok && string(done.CommandTag) == "COMMIT" && lose() {
			return
		}
		if encoded, err := message.Encode(nil); err == nil {
			_, _ = client.Write(encoded) // if the client has gone, the copy above ends the relay
		}
	}
}
