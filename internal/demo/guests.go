package demo

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/console"
)

// guests makes the keys with which anyone enters the demo's console in one click.
func (s *Shop) guests(ctx context.Context) (settings console.Settings, _ error) {
	for _, role := range []access.Role{access.Admin, access.Support, access.Auditor} {
		key, err := s.Keys.Create(ctx, access.CommandLine, access.Caller{Name: "demo " + string(role), Role: role})
		if err != nil {
			return settings, err
		}
		settings.Guests = append(settings.Guests, console.Guest{Role: role, Key: key})
	}
	return settings, nil
}
