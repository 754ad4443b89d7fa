package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

var nextYear = time.Now().AddDate(1, 0, 0).UTC().Format(time.RFC3339)

// grant is the event of the baseline: a random ID, and up to 500 points that expire in a year.
func grant(account string) string { return grantOf(account, 1+rand.IntN(500)) }

func grantOf(account string, amount int) string {
	return fmt.Sprintf(`{"id":"e%d","type":"points.granted","account_id":"%s","data":{"amount":%d,"expires_at":"%s"}}`,
		rand.Int64(), account, amount, nextYear)
}

func (c *connection) send(event string) error { return c.call("POST /v1/events", event, nil) }

// sendBatches returns how many events were applied a second.
func (s *site) sendBatches(connections, size int, d time.Duration, event func() string) (float64, error) {
	sent, err := s.drive(connections, during(d), func(c *connection, _ int) error {
		events := make([]string, size)
		for i := range events {
			events[i] = event()
		}
		return c.expect("POST /v1/events/batch", `{"events":[`+strings.Join(events, ",")+`]}`, `"applied"`, size)
	})
	return sent.perSecond() * float64(size), err
}

func spend(account string, n, amount int) string {
	return fmt.Sprintf(`{"id":"%s-%d","type":"points.spent","account_id":%[1]q,"data":{"amount":%[3]d}}`, account, n, amount)
}

// propose makes a merge, named after its source, and proves both accounts.
func (c *connection) propose(source, target string) error {
	err := c.call("POST /v1/merges", fmt.Sprintf(`{"id":%q,"source":%[1]q,"target":%q}`, source, target), nil)
	for _, account := range []string{source, target} {
		if err == nil {
			proof := fmt.Sprintf(`{"account_id":%q,"method":"attested","authenticated_at":%q}`, account, time.Now().Format(time.RFC3339))
			err = c.call("POST /v1/merges/"+source+"/proofs", proof, nil)
		}
	}
	return err
}

func (c *connection) preview(merge string) (token string, err error) {
	var preview struct {
		Token string `json:"preview_token"`
	}
	err = c.call("GET /v1/merges/"+merge+"/preview", "", &preview)
	return preview.Token, err
}

func (c *connection) confirm(merge, token string) error {
	return c.call("POST /v1/merges/"+merge+"/confirm", fmt.Sprintf(`{"preview_token":%q}`, token), nil)
}

// reserve takes a merge, named after its source, as far as its reservation.
func (c *connection) reserve(source, target string) error {
	if err := c.propose(source, target); err != nil {
		return err
	}
	token, err := c.preview(source)
	if err != nil {
		return err
	}
	return c.confirm(source, token)
}

// await asks ever less often, so that it neither misses a quick merge's end nor slows a long one.
func (c *connection) await(name, state string) (version int, err error) {
	for pause := time.Millisecond; ; pause = min(pause*3/2, 50*time.Millisecond) {
		var merge struct {
			State   string `json:"state"`
			Version int    `json:"version"`
		}
		if err := c.call("GET /v1/merges/"+name, "", &merge); err != nil || merge.State == state {
			return merge.Version, err
		}
		if merge.State == "stalled" {
			return 0, errors.New("the merge stalled")
		}
		time.Sleep(pause)
	}
}
