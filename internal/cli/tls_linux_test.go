package cli

import (
	"bufio"
	"context"
	"crypto/tls"
	"os"
	"strings"
	"testing"
)

func TestOffLoopbackEveryConnectionNeedsTLSUnlessDeclaredPrivate(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	t.Chdir(t.TempDir())
	trusted, stranger := certify("trusted"), certify("stranger")
	t.Setenv("SSL_CERT_FILE", "trusted.crt")
	need(0, os.WriteFile("policy.yaml", []byte("accounts: {table: users}\n"), 0o600))

	const (
		service  = "participants test A B --secret whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIz --url "
		database = "participants add shop --policy policy.yaml --dsn "
	)
	for _, c := range []struct {
		greet            greeting
		command, private string
	}{
		{greetPostgres, "verify --db postgres://u:p@ADDRESS/db", "?sslmode=disable"},
		{greetPostgres, "verify --db postgres://u:p@ADDRESS/db?sslmode=allow", ""},
		{greetPostgres, database + "postgres://u:p@ADDRESS/db", " --private-network"},
		{greetPostgres, database + "postgres://u:p@127.0.0.1:1,ADDRESS/db", " --private-network"},
		{greetMySQL, database + "mysql://u:p@ADDRESS/db", " --private-network"},
		{greetHTTP, service + "https://ADDRESS", ""},
	} {
		for offer, want := range map[*tls.Config]string{nil: "never", stranger: "never", trusted: "under TLS"} {
			if got := overhear(t, c.greet, offer, c.command); got != want {
				t.Errorf("%s: its secrets came %s, want %s", c.command, got, want)
			}
		}
		if c.private != "" && overhear(t, c.greet, nil, c.command+c.private) != "in the clear" {
			t.Errorf("%s%s did not connect", c.command, c.private)
		}
	}

	for _, command := range []string{
		"serve --listen " + afar + ":0", "serve --listen :0",
		"participants add notes --url http://" + afar, "webhooks add app --url http://" + afar,
		"payments add toss --secret s --api-url http://" + afar,
		"serve --listen 127.0.0.1:0 --sms-secret whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIz --sms-url http://" + afar,
	} {
		var output strings.Builder
		if status := Run(t.Context(), strings.Fields(command), &output, &output); status != exitBadInput || !strings.Contains(output.String(), "--private-network") {
			t.Errorf("%s exited %d: %s", command, status, &output)
		}
	}
	expectServedUnderTLS(t)
}

func expectServedUnderTLS(t *testing.T) {
	const address = afar + ":8443"
	ctx, stop := context.WithCancel(t.Context())
	log, logged, err := os.Pipe()
	need(0, err)
	ended := make(chan int)
	go func() {
		ended <- Run(ctx, strings.Fields("serve --tls-cert trusted.crt --tls-key trusted.key --listen "+address), logged, logged)
	}()
	lines := bufio.NewReader(log)
	for _, want := range []string{createdAt, "https://" + address} {
		if line := need(lines.ReadString('\n')); !strings.Contains(line, want) {
			t.Fatal(line)
		}
	}
	for version, want := range map[uint16]bool{tls.VersionTLS11: false, tls.VersionTLS12: true, tls.VersionTLS13: true} {
		conn, err := (&tls.Dialer{Config: &tls.Config{MinVersion: version, MaxVersion: version}}).DialContext(ctx, "tcp", address)
		if (err == nil) != want {
			t.Errorf("%s ended with %v", tls.VersionName(version), err)
		} else if err == nil {
			_ = conn.Close()
		}
	}
	if stop(); <-ended != exitDone {
		t.Error("the server failed")
	}
}
