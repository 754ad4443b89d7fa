package openid

import (
	"context"
	"strings"
	"testing"
)

func TestAppleNeedsNoDiscovery(t *testing.T) {
	p, err := New(Settings{Name: "apple", ClientID: "shop"}, "--issuer")
	if err != nil {
		t.Fatal(err)
	}
	ended, end := context.WithCancel(t.Context())
	end() // so that no request can leave
	if address, _, err := p.Begin(ended, "https://shop.example/back"); err != nil || !strings.HasPrefix(address, apple.AuthURL+"?") {
		t.Errorf("got %q, %v", address, err)
	}
}
