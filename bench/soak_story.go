package main

import (
	"fmt"
	"strings"
)

// A story is one customer's calls. After the first that fails, the rest do nothing.
type story struct {
	*connection
	source, target string
	events         int
	err            error
}

// tell makes two accounts, uses them, merges them while facts arrive, and undoes that. Every other
// story spends enough to need reconciling.
func (s *site) tell(n int) error {
	c, err := s.dial()
	if err != nil {
		return err
	}
	defer c.Close()
	t := &story{connection: c, source: fmt.Sprint("s", n), target: fmt.Sprint("t", n)}
	for _, account := range []string{t.source, t.target} {
		t.do("PUT /v1/accounts/"+account, fmt.Sprintf(`{"email":"%s@soak.example","email_verified":true}`, account))
		t.do("POST /v1/events/batch", `{"events":[`+strings.Join([]string{
			t.event(account, "order.paid", fmt.Sprintf(`{"order_id":%q,"amount":900,"currency":"USD","points":90,"products":["book"]}`, account)),
			t.event(account, "coupon.granted", `{"code":"WELCOME"}`),
			t.event(account, "login.added", fmt.Sprintf(`{"provider":%q,"subject":"1"}`, account)),
			t.event(account, "points.granted", `{"amount":10}`),
		}, ",")+"]}")
	}
	t.refused("GET /v1/accounts/nobody-"+t.source, "", "unknown_account")
	t.refused("POST /v1/events", t.event(t.source, "points.spent", `{"amount":1000}`), "insufficient_points")
	t.refused("POST /v1/events", "{", "invalid_request")

	if t.err == nil {
		t.err = c.reserve(t.source, t.target)
	}
	t.do("POST /v1/events", t.event(t.source, "order.refunded", fmt.Sprintf(`{"order_id":%q,"refunded_total":300}`, t.source)))
	version := t.reaches("completed")
	t.do("POST /v1/events", t.event(t.target, "points.spent", fmt.Sprintf(`{"amount":%d}`, 50+100*(n%2))))
	for _, path := range []string{"", "/points", "/points/entries", "/orders", "/entitlements", "/coupons", "/logins", "/profile", "/history"} {
		t.do("GET /v1/accounts/"+t.source+path, "")
	}

	const correction = `{"correction_id":%q,"expected_version":%d,"reason":"soak"%s}`
	t.do("POST /v1/merges/"+t.source+"/undo", fmt.Sprintf(correction, "undo", version, ""))
	if n%2 == 0 {
		t.reaches("reverted")
	} else {
		t.do("POST /v1/merges/"+t.source+"/reconcile", fmt.Sprintf(correction, "close", t.reaches("needs_reconciliation"), `,"resolution":"collect"`))
	}
	for _, list := range []string{"/v1/merges?limit=10", "/v1/audit?order=newest&limit=10", "/v1/changes?limit=10", "/v1/events", "/readyz"} {
		t.do("GET "+list, "")
	}
	return t.err
}

func (t *story) event(account, eventType, data string) string {
	t.events++
	return fmt.Sprintf(`{"id":"%s-%d","type":%q,"account_id":%q,"data":%s}`, t.source, t.events, eventType, account, data)
}

func (t *story) do(line, body string) {
	if t.err == nil {
		t.err = t.call(line, body, nil)
	}
}

func (t *story) refused(line, body, code string) {
	if t.err != nil {
		return
	}
	if err := t.call(line, body, nil); err == nil || !strings.Contains(err.Error(), code) {
		t.err = fmt.Errorf("%s was not refused with %s: %w", line, code, err)
	}
}

func (t *story) reaches(state string) (version int) {
	if t.err == nil {
		version, t.err = t.await(t.source, state)
	}
	return version
}
