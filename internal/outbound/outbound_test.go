package outbound

import "testing"

// CheckURL only reads the text: nothing here is connected to.
func TestPlainHTTPNeedsLoopbackOrAPrivateNetwork(t *testing.T) {
	for _, c := range []struct {
		url              string
		private, allowed bool
	}{
		{"https://shop.invalid/hook", false, true},
		{"http://127.0.0.1:8081", false, true},
		{"http://[::1]:8081", false, true},
		{"http://localhost:8081", false, true},
		{"http://shop.invalid", true, true},
		{"http://shop.invalid", false, false},
		{"http://localhost.shop.invalid", false, false},
		{"http://localhost@shop.invalid", false, false},
		{"ftp://shop.invalid", true, false},
		{"shop.invalid/hook", true, false},
		{"", true, false},
	} {
		if err := CheckURL("--url", c.url, c.private); (err == nil) != c.allowed {
			t.Errorf("CheckURL(%q, private %v) = %v", c.url, c.private, err)
		}
	}
}
