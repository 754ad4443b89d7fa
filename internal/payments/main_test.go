package payments_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/payments"
	"github.com/onefold/onefold/internal/payments/provider"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

type object = apitest.JSON

const secret, oldSecret = "whsec_present", "whsec_old"

// A world has the accounts A and B, and connections to Stripe and Shopify. A dollar or 100 won earn a point.
type world struct{ *apitest.World }

func eachWorld(t *testing.T, test func(*testing.T, world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		w := world{apitest.NewWorld(t, location)}
		w.Create("A", "B")
		w.connect(provider.Connection{Provider: payment.Stripe, Secrets: []string{oldSecret, secret}})
		w.connect(provider.Connection{Provider: payment.Shopify, Secrets: []string{secret}})
		test(t, w)
	})
}

func (w world) connect(c provider.Connection) {
	w.T.Helper()
	c.AccountKey, c.Rates = provider.DefaultAccountKey, map[string]string{"USD": "1", "EUR": "1", "KRW": "0.01"}
	replace := func(*ledger.Tx, provider.Connection) provider.Connection { return c }
	if err := payments.Connections.Put(w.T.Context(), w.Ledger, access.CommandLine, string(c.Provider), replace); err != nil {
		w.T.Fatal(err)
	}
}

func encode(body any) []byte {
	text, _ := json.Marshal(body)
	return text
}

func mac(key string, text []byte) []byte {
	hash := hmac.New(sha256.New, []byte(key))
	hash.Write(text)
	return hash.Sum(nil)
}

// post sends a webhook with headers given as name and value. It returns the answer's HTTP status,
// and the status in its body if that is 200.
func (w world) post(name string, body []byte, headers ...string) (int, string) {
	request, _ := http.NewRequestWithContext(w.T.Context(), http.MethodPost, w.URL+"/webhooks/"+name, bytes.NewReader(body))
	for header := range slices.Chunk(headers, 2) {
		request.Header.Set(header[0], header[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	var answer object
	_ = json.UnmarshalRead(response.Body, &answer)
	if response.StatusCode != http.StatusOK {
		return response.StatusCode, fmt.Sprint(answer)
	}
	return response.StatusCode, fmt.Sprint(answer["status"])
}

// accepted takes post's results, and returns what became of the webhook.
func (w world) accepted(status int, outcome string) string {
	w.T.Helper()
	if status != http.StatusOK {
		w.T.Errorf("a webhook was answered %d: %s", status, outcome)
	}
	return outcome
}

func stripeSignature(key string, at int64, body []byte) string {
	return fmt.Sprintf("t=%d,v1=%x", at, mac(key, fmt.Appendf(nil, "%d.%s", at, body)))
}

func (w world) stripe(body []byte) string {
	w.T.Helper()
	return w.accepted(w.post("stripe", body, "Stripe-Signature", stripeSignature(secret, w.Now().Unix(), body)))
}

func (w world) shopify(topic string, body []byte) string {
	w.T.Helper()
	return w.accepted(w.post("shopify", body, "X-Shopify-Topic", topic, "X-Shopify-Hmac-Sha256", base64.StdEncoding.EncodeToString(mac(secret, body))))
}

func (w world) assign(path, account string) apitest.Response {
	w.T.Helper()
	return w.Call(http.MethodPut, "/v1/payments/"+path, object{"account_id": account})
}

func (w world) waiting() []payments.WaitingPayment {
	w.T.Helper()
	return apitest.All[payments.WaitingPayment](w.Client, "/v1/payments/waiting", 50)
}

// expect compares an account's balance, and its orders as "ID amount refunded status".
func (w world) expect(account string, balance int64, orders ...string) {
	w.T.Helper()
	var got []string
	for _, o := range apitest.All[object](w.Client, apitest.AccountPath(account)+"/orders", 100) {
		got = append(got, fmt.Sprintf("%v %.0f %.0f %v", o["order_id"], o["amount"], o["refunded"], o["status"]))
	}
	if !slices.Equal(got, orders) || w.Balance(account) != balance {
		w.T.Fatalf("%s has %d points and the orders %q, want %d and %q", account, w.Balance(account), got, balance, orders)
	}
}
