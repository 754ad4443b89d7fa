// Package outbound makes HTTP calls to the addresses that an admin has configured, and to no other.
package outbound

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/problem"
)

// MaxAnswerBytes bounds the body of an answer.
const MaxAnswerBytes = 256 << 10

var client = func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost, transport.MaxResponseHeaderBytes = 16, 64<<10
	transport.Proxy = func(r *http.Request) (*url.URL, error) {
		if r.URL.Scheme != "https" {
			return nil, nil // only the way to the host itself was declared private
		}
		return http.ProxyFromEnvironment(r)
	}
	// A redirect could lead anywhere, so it is an answer like any other.
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}()

// CheckURL refuses an address, given with the flag, that calls must not go to. It connects to nothing.
func CheckURL(flag, address string, privateNetwork bool) error {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return problem.Invalid("%s is not a URL: write https://HOST/PATH", flag)
	case u.Scheme == "http" && !privateNetwork && !IsLoopback(u.Hostname()):
		return problem.Invalid("%s is plain HTTP off loopback: use https://, or declare the network private with --private-network", flag)
	}
	return nil
}

// IsLoopback reports whether a host is this machine, without asking DNS.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Origin returns a URL's scheme and host, to show. The rest may hold a credential.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// An Answer has been read up to the limit.
type Answer struct {
	Status int
	Body   []byte
	// Cut says that the body went on past MaxAnswerBytes.
	Cut bool
}

// Unexpected describes an answer by its status alone, because its body could hold anything.
func (a Answer) Unexpected() error {
	if a.Status/100 == 3 {
		return fmt.Errorf("it answered %d, and redirects are not followed: configure the final URL", a.Status)
	}
	return fmt.Errorf("it answered %d %s", a.Status, http.StatusText(a.Status))
}

// Do sends a request, whose context must have a deadline. Its error does not quote the URL.
func Do(request *http.Request) (Answer, error) {
	request.Header.Set("User-Agent", "onefold")
	response, err := client.Do(request)
	if err != nil {
		return Answer{}, withoutURL(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxAnswerBytes+1))
	return Answer{response.StatusCode, body, len(body) > MaxAnswerBytes}, withoutURL(err)
}

func withoutURL(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("it did not answer in time")
	}
	if quoting, ok := errors.AsType[*url.Error](err); ok {
		return quoting.Err
	}
	return err
}

// Client is for a library that makes its own requests. It follows no redirects either.
func Client(timeout time.Duration) *http.Client {
	bounded := *client
	bounded.Timeout = timeout
	return &bounded
}
