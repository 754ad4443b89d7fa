package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"
)

// A connection is a lean HTTP client. It shares the cores with the server, as pgbench does with
// PostgreSQL, and net/http's would take a third of them.
type connection struct {
	net.Conn
	answers *bufio.Reader
	key     string
	request []byte
	// body is the last answer's.
	body bytes.Buffer
}

func (s *site) dial() (*connection, error) {
	conn, err := new(net.Dialer).DialContext(s.ctx, "tcp", s.address)
	if err != nil {
		return nil, err
	}
	return &connection{Conn: conn, answers: bufio.NewReader(conn), key: s.key}, nil
}

// call fails unless the answer is a success. It decodes that into answer, if there is one.
func (c *connection) call(line, body string, answer any) error {
	c.request = fmt.Appendf(c.request[:0], "%s HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
		line, c.key, len(body), body)
	if _, err := c.Write(c.request); err != nil {
		return err
	}
	response, err := http.ReadResponse(c.answers, nil)
	if err != nil {
		return err
	}
	c.body.Reset()
	_, err = c.body.ReadFrom(response.Body)
	switch err = errors.Join(err, response.Body.Close()); {
	case err != nil:
	case response.StatusCode >= http.StatusMultipleChoices:
		err = fmt.Errorf("%s: %s", line, &c.body)
	case answer != nil:
		err = json.Unmarshal(c.body.Bytes(), answer)
	}
	return err
}

// expect is call for an answer that must hold a text so many times, which is cheaper to check than to decode.
func (c *connection) expect(line, body, text string, count int) error {
	err := c.call(line, body, nil)
	if err == nil && bytes.Count(c.body.Bytes(), []byte(text)) != count {
		err = fmt.Errorf("%s: want %s %d times in %.500s", line, text, count, &c.body)
	}
	return err
}

// A burst is the latencies of the calls that some connections made.
type burst struct {
	latencies []time.Duration
	elapsed   time.Duration
}

func (b burst) perSecond() float64 { return float64(len(b.latencies)) / b.elapsed.Seconds() }

func (b burst) milliseconds(quantile float64) float64 {
	slices.Sort(b.latencies)
	return b.latencies[int(quantile*float64(len(b.latencies)-1))].Seconds() * 1000
}

// drive repeats work on each connection for as long as more, which is told the count so far, allows.
func (s *site) drive(connections int, more func(n int) bool, work func(c *connection, n int) error) (burst, error) {
	var group errgroup.Group
	var count atomic.Int64
	latencies, start := make([][]time.Duration, connections), time.Now()
	for i := range connections {
		group.Go(func() error {
			c, err := s.dial()
			if err != nil {
				return err
			}
			defer c.Close()
			for n := int(count.Add(1) - 1); more(n); n = int(count.Add(1) - 1) {
				began := time.Now()
				if err := work(c, n); err != nil {
					return err
				}
				latencies[i] = append(latencies[i], time.Since(began))
			}
			return nil
		})
	}
	err := group.Wait()
	return burst{slices.Concat(latencies...), time.Since(start)}, err
}

// alone does work once, on a connection of its own.
func (s *site) alone(work func(*connection) error) error {
	c, err := s.dial()
	if err != nil {
		return err
	}
	defer c.Close()
	return work(c)
}

func during(d time.Duration) func(int) bool {
	end := time.Now().Add(d)
	return func(int) bool { return time.Now().Before(end) }
}

func times(count int) func(int) bool { return func(n int) bool { return n < count } }
