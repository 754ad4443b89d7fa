package service_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/participanttest"
	"github.com/onefold/onefold/internal/participant/service"
)

func TestTheTesterFailsWrongServices(t *testing.T) {
	for firstFailure, behaviour := range map[string]participanttest.Behaviour{
		"": {},
		"refuses a call signed with another secret":           {IgnoresSignatures: true},
		"goes on under a new lease, and refuses the old one":  {IgnoresLeases: true},
		"remembers a revert that overtook its apply":          {ForgetsIdleLeases: true},
		"changes nothing when an apply is repeated, or swept": {CountsPages: true},
	} {
		if got := firstFailed(t, behaviour); got != firstFailure {
			t.Errorf("a service with %+v first failed %q, want %q", behaviour, got, firstFailure)
		}
	}
	if firstFailed(t, participanttest.Behaviour{RevertsEverything: true}) == "" {
		t.Error("a service that gives the source the target's items passed")
	}
}

func firstFailed(t *testing.T, behaviour participanttest.Behaviour) string {
	s := participanttest.New(t)
	s.Behave(behaviour)
	s.Give("A", "a1", "a2", "a3")
	s.Give("B", "b1")
	for finding := range service.Try(t.Context(), s.Endpoint, "A", "B", time.Minute) {
		if finding.Err != nil {
			return finding.Check
		}
	}
	return ""
}

func TestABadAnswerIsAnErrorThatQuotesNothing(t *testing.T) {
	var redirected atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { redirected.Store(true) }))
	defer elsewhere.Close()
	for name, answer := range map[string]struct {
		status int
		body   string
	}{
		"a failure":          {http.StatusInternalServerError, "private"},
		"a redirect":         {http.StatusTemporaryRedirect, ""},
		"a page":             {http.StatusOK, "<p>private</p>"},
		"a stranger's ok":    {http.StatusOK, `{"private": true}`},
		"a count below zero": {http.StatusOK, `{"done": true, "items": -1, "blockers": [], "counts": [{"label": "private", "items": -1}]}`},
		"too much":           {http.StatusOK, `{"done": true, "blockers": []}` + strings.Repeat(" ", outbound.MaxAnswerBytes)},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", elsewhere.URL)
			w.WriteHeader(answer.status)
			_, _ = io.WriteString(w, answer.body)
		}))
		s := service.Service{Endpoint: outbound.Endpoint{URL: server.URL + "/?token=private", Secret: outbound.NewSecret()}}
		_, previewErr := s.Preview(t.Context(), participant.Call{})
		_, applyErr := s.Apply(t.Context(), participant.Call{})
		server.Close()
		for _, err := range []error{previewErr, applyErr} {
			if err == nil || strings.Contains(err.Error(), "private") {
				t.Errorf("%s gave the error %v", name, err)
			}
		}
	}
	if redirected.Load() {
		t.Error("a redirect was followed")
	}
}
