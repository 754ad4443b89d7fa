package apitest

import (
	"crypto/rand"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
)

// AccountPath returns the path of an account.
func AccountPath(account string) string { return "/v1/accounts/" + url.PathEscape(account) }

// MergePath returns the path of a merge.
func MergePath(merge string) string { return "/v1/merges/" + url.PathEscape(merge) }

// Create creates accounts.
func (c Client) Create(accounts ...string) {
	c.T.Helper()
	for _, account := range accounts {
		c.Call(http.MethodPut, AccountPath(account), JSON{}).Expect(http.StatusCreated)
	}
}

// Event returns the body of an event with a new ID.
func Event(account, eventType string, data JSON) JSON {
	return JSON{"id": rand.Text(), "type": eventType, "account_id": account, "data": data}
}

// Post sends an event.
func (c Client) Post(event JSON) Response {
	c.T.Helper()
	return c.Call(http.MethodPost, "/v1/events", event)
}

// Send sends a new event.
func (c Client) Send(account, eventType string, data JSON) Response {
	c.T.Helper()
	return c.Post(Event(account, eventType, data))
}

// Apply sends a new event that must be applied at once.
func (c Client) Apply(account, eventType string, data JSON) {
	c.T.Helper()
	c.Send(account, eventType, data).Expect(http.StatusOK)
}

// Account looks an ID up.
func (c Client) Account(account string) ledger.Account {
	c.T.Helper()
	return Get[ledger.Account](c, AccountPath(account))
}

// Balance returns the account's balance in the default wallet.
func (c Client) Balance(account string) int64 {
	c.T.Helper()
	return int64(Get[ledger.Balance](c, AccountPath(account)+"/points").Balance)
}

// Merge reads a merge.
func (c Client) Merge(merge string) merging.Merge {
	c.T.Helper()
	return Get[merging.Merge](c, MergePath(merge))
}

// Proof returns the body of a fresh proof.
func (c Client) Proof(account string) JSON {
	now := time.Now
	if c.Now != nil {
		now = c.Now
	}
	return JSON{"account_id": account, "method": "attested", "authenticated_at": now()}
}

// Propose proposes a merge, and proves both accounts.
func (c Client) Propose(merge, source, target string) {
	c.T.Helper()
	c.Call(http.MethodPost, "/v1/merges", JSON{"id": merge, "source": source, "target": target}).Expect(http.StatusCreated)
	for _, account := range []string{source, target} {
		c.Call(http.MethodPost, MergePath(merge)+"/proofs", c.Proof(account)).Expect(http.StatusOK)
	}
}

// Preview previews a merge.
func (c Client) Preview(merge string) merging.Preview {
	c.T.Helper()
	return Get[merging.Preview](c, MergePath(merge)+"/preview")
}

// Confirm confirms a preview.
func (c Client) Confirm(merge string, preview merging.Preview) Response {
	c.T.Helper()
	return c.Call(http.MethodPost, MergePath(merge)+"/confirm", JSON{"preview_token": preview.PreviewToken})
}

// Reserve takes a new merge as far as its reservation.
func (c Client) Reserve(merge, source, target string) {
	c.T.Helper()
	c.Propose(merge, source, target)
	c.Confirm(merge, c.Preview(merge)).Expect(http.StatusAccepted)
}

// Correction returns the body of a new correction to the merge as it stands, with more fields.
func (c Client) Correction(merge string, more JSON) JSON {
	c.T.Helper()
	body := JSON{"correction_id": rand.Text(), "expected_version": c.Merge(merge).Version, "reason": "asked for by the customer"}
	maps.Copy(body, more)
	return body
}

// Correct sends a new undo, reconcile or abandon.
func (c Client) Correct(merge, action string, more JSON) Response {
	c.T.Helper()
	return c.Call(http.MethodPost, MergePath(merge)+"/"+action, c.Correction(merge, more))
}
