// Package apitest is how tests talk to the API, whether it runs in process or as a binary.
package apitest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

// JSON is a request's body, written freely so that tests can send wrong ones too.
type JSON = map[string]any

// A Client calls one server with one key.
type Client struct {
	T        testing.TB
	URL, Key string
	// Now is the server's clock. It is time.Now unless set.
	Now func() time.Time
}

// A Response is an answer that has been read whole.
type Response struct {
	Status int
	Header http.Header
	Body   []byte

	t    testing.TB
	call string
}

var transport = &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 128}}

// Try makes a call, and returns the error if no answer came. A string body is sent as it is.
func (c Client) Try(method, path string, body any) (Response, error) {
	response := Response{t: c.T, call: method + " " + path}
	var encoded []byte
	var err error
	if text, raw := body.(string); raw {
		encoded = []byte(text)
	} else if body != nil {
		if encoded, err = json.Marshal(body); err != nil {
			return response, err
		}
	}
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, bytes.NewReader(encoded))
	if err != nil {
		return response, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	answer, err := transport.Do(request)
	if err != nil {
		return response, err
	}
	defer func() { _ = answer.Body.Close() }()
	response.Status, response.Header = answer.StatusCode, answer.Header
	response.Body, err = io.ReadAll(answer.Body)
	return response, err
}

// Call is Try for a server that must answer.
func (c Client) Call(method, path string, body any) Response {
	c.T.Helper()
	response, err := c.Try(method, path, body)
	if err != nil {
		c.T.Fatalf("%s %s: %v", method, path, err)
	}
	return response
}

// Expect fails the test unless the answer has the status.
func (r Response) Expect(status int) Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s answered %d, want %d: %s", r.call, r.Status, status, r.Body)
	}
	return r
}

// Refused fails the test unless the answer is a problem with the status and code.
func (r Response) Refused(status int, code string) Response {
	r.t.Helper()
	if r.Expect(status); r.Code() != code || r.Header.Get("Content-Type") != "application/problem+json" {
		r.t.Fatalf("%s answered %s as %s, want problem %s", r.call, r.Body, r.Header.Get("Content-Type"), code)
	}
	return r
}

// Code returns a problem's code.
func (r Response) Code() string {
	r.t.Helper()
	return Read[struct {
		Code string `json:"code"`
	}](r).Code
}

// Read decodes the answer.
func Read[T any](r Response) (body T) {
	r.t.Helper()
	if err := json.Unmarshal(r.Body, &body); err != nil {
		r.t.Fatalf("%s answered %s: %v", r.call, r.Body, err)
	}
	return body
}

// Get reads a path that must answer 200.
func Get[T any](c Client, path string) T {
	c.T.Helper()
	return Read[T](c.Call(http.MethodGet, path, nil).Expect(http.StatusOK))
}

// All reads every page of a list, limit items at a time.
func All[T any](c Client, path string, limit int) []T {
	c.T.Helper()
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	var items []T
	for cursor := ""; ; {
		page := Get[struct {
			Items []T    `json:"items"`
			Next  string `json:"next_cursor"`
		}](c, fmt.Sprintf("%s%slimit=%d&cursor=%s", path, separator, limit, cursor))
		if len(page.Items) > limit {
			c.T.Fatalf("GET %s gave %d items for a limit of %d", path, len(page.Items), limit)
		}
		if items, cursor = append(items, page.Items...), page.Next; cursor == "" {
			return items
		}
	}
}
