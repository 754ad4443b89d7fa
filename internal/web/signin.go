package web

import (
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/openid"
)

const (
	signInTime = 10 * time.Minute
	// tripMemory is longer, so that a browser that comes back late or twice can be shown where it was.
	tripMemory = time.Hour
)

// A SignIn is a trip to a login provider. The string is the path that the provider calls back, and
// the T is what the trip is for.
type SignIn[T any] string

type trip[T any] struct {
	For     T
	Browser string
	Attempt openid.Attempt
}

func (t trip[T]) ended() trip[T] {
	t.Attempt = openid.Attempt{}
	return t
}

func (s SignIn[T]) cookie() Cookie[trip[T]] {
	return Cookie[trip[T]]("trip" + strings.ReplaceAll(string(s), "/", "-"))
}

// Begin sends the browser to the provider. It must answer a link and not a form, because the content
// policy keeps forms, and their redirects, on this site. It reports false, and has answered nothing,
// if the provider cannot be reached.
func (s SignIn[T]) Begin(v *Visit, provider *openid.Provider, purpose T) bool {
	address, attempt, err := provider.Begin(v.Context(), v.Area.URL+string(s))
	if err != nil {
		slog.WarnContext(v.Context(), "a sign-in could not begin", "error", err)
		return false
	}
	s.cookie().Set(v, trip[T]{purpose, v.Browser, attempt}, tripMemory)
	v.leaveFor(address)
	return true
}

// Finish ends the browser's trip, once. It reports whether there was one, and gives no identity
// unless the person did sign in.
func (s SignIn[T]) Finish(v *Visit, providerFor func(T) *openid.Provider) (purpose T, who *openid.Identity, began bool) {
	trip, began := s.cookie().Get(v)
	if !began || trip.Browser != v.Browser || providerFor(trip.For) == nil {
		return purpose, nil, false
	}
	if v.URL.Query().Get("state") != trip.Attempt.State || time.Since(trip.Attempt.Began) > signInTime {
		return trip.For, nil, true // another tab's trip may still end well
	}
	s.cookie().Set(v, trip.ended(), tripMemory)
	identity, err := providerFor(trip.For).Finish(v.Context(), v.Area.URL+string(s), trip.Attempt, v.URL.Query())
	if err == nil {
		return trip.For, &identity, true
	}
	if !errors.Is(err, openid.ErrDeclined) {
		slog.WarnContext(v.Context(), "a sign-in failed", "error", err)
	}
	return trip.For, nil, true
}
