package e2e

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/store"
)

// Every piece of personal data has the mark in it, or is one of the others.
const (
	mark         = "zqxsecret"
	plantedPhone = "010-4817-2936"
	plantedBirth = "1931-07-19"
	plantedHash  = "$2b$04$1IVfRpI8sCj06ZiKBya79.wcs2h5TWHjHyn8hCBzJdFKpa8XkGO.q"
)

var planted = strings.NewReplacer("#", mark, "PHONE", plantedPhone, "BIRTH", plantedBirth, "HASH", plantedHash)

// A planter puts personal data into a site, and gathers all that must not show it.
type planter struct {
	*site
	api     server
	linkKey string
	// outputs has what was logged, or said in an error.
	outputs map[string][][]byte
}

func (p *planter) note(where string, text []byte) { p.outputs[where] = append(p.outputs[where], text) }

func (p *planter) command(status int, args ...string) {
	p.t.Helper()
	r := p.run(args...).expect(status)
	p.note("the output of "+args[0], []byte(r.stdout+r.stderr))
}

// send plants the body, and keeps a refusal. A status of 0 takes any.
func (p *planter) send(status int, route, body string) apitest.Response {
	p.t.Helper()
	method, path, _ := strings.Cut(planted.Replace(route), " ")
	r := p.api.Call(method, path, planted.Replace(body))
	if r.Status >= http.StatusBadRequest {
		p.note("the refusal of "+route+" "+body, r.Body)
	}
	if status != 0 {
		r.Expect(status)
	}
	return r
}

func TestPlantedPersonalDataIsInNoDumpLogMetricOrErrorAndAllOfItRotates(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		// Every outside system fails, and says why with all that it was sent and more.
		gossip := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if bytes.Contains(body, []byte("merge.preview")) {
				fmt.Fprint(w, planted.Replace(`{"blockers": [], "warnings": [{"code": "c", "subject": "#", "message": "# will lose this"}]}`))
				return
			}
			http.Error(w, mark+string(body), http.StatusInternalServerError)
		}))
		t.Cleanup(gossip.Close)
		p, signing := &planter{site: s, outputs: map[string][][]byte{}}, outbound.NewSecret()
		p.plantFiles()
		p.command(0, "participants", "add", "notes", "--url", gossip.URL+"/"+mark, "--secret", signing)
		p.command(0, "webhooks", "add", "app", "--url", gossip.URL+"/"+mark, "--secret", signing, "--from-start")
		p.command(0, "payments", "add", "stripe", "--secret", mark)
		p.api = s.serve("--log-level", "debug", "--sms-url", gossip.URL+"/"+mark, "--sms-secret", signing)
		p.plantCalls()
		p.plantPayment()
		eventually(t, "every outside system has failed", func() bool {
			log := p.api.stderr.String()
			return strings.Contains(log, "participant's step failed") && strings.Contains(log, "was not sent") && strings.Contains(log, "webhook")
		})
		p.expectNoTrace(signing)
		sealed := s.sealedUnder(s.encryptionKeys()[0])
		for _, column := range store.SealedColumns() {
			if sealed[column.Name] == 0 {
				t.Errorf("nothing was planted in %s", column.Name)
			}
		}
		s.must("keys", "rotate")
		s.expectOneKey()

		p.plantInPages()
		p.plantInEveryRoute()
		p.expectNoTrace(signing)
		if columns := s.sealedUnder(s.encryptionKeys()[0]); len(columns) > 0 {
			t.Errorf("the old key seals %v", columns)
		}
		s.verify()
	})
}

func (p *planter) expectNoTrace(signing string) {
	p.t.Helper()
	p.note("the metrics", p.send(http.StatusOK, "GET /metrics", "").Body)
	p.note("the log", []byte(p.api.stderr.String()))
	places := p.dump()
	for _, path := range []string{p.db, p.db + "-wal"} {
		if content, err := os.ReadFile(path); err == nil {
			places[path] = [][]byte{content} // with SQLite's freed pages
		}
	}
	if !bytes.Contains(bytes.Join(places["accounts.id"], nil), []byte("loaded")) {
		p.t.Error("the dump lacks even the accounts' IDs")
	}
	maps.Copy(places, p.outputs)
	for where, texts := range places {
		text := bytes.ToLower(bytes.Join(texts, []byte("\n")))
		for _, secret := range []string{mark, "4817-2936", "1048172936", plantedBirth, plantedHash[7:], p.adminKey, signing, p.linkKey} {
			if at := bytes.Index(text, bytes.ToLower([]byte(secret))); at >= 0 {
				p.t.Errorf("%s has %s: %q", where, secret, text[max(at-200, 0):min(at+100, len(text))])
			}
		}
	}
}

func (p *planter) plantFiles() {
	file := func(name, rows string) string {
		return p.write(name, planted.Replace(strings.ReplaceAll(rows, ";", "\n")))
	}
	const header = "id,email,phone,name,birth_date,person_key,login,password_hash,merged_into,address;"
	legacy := file("legacy.csv", header+"#1,#@a.example,PHONE,Ada #,BIRTH,#key,kakao:#old,HASH,,# Street;#2,,,Ada #,,,,,#1,;#3,#@twins.example,,Bo #,,,,,,;#4,#@b.example,,Cy #,,,,,,;")
	current := file("current.csv", header+"A,#@a.example,PHONE,Ada #,BIRTH,#key,kakao:#old,,,;T1,#@twins.example,,Bo #,,,,,,;T2,#@twins.example,,Bo #,,,,,,;")
	orders := file("orders.csv", "order_id,account_id,status,total,currency,item,recipient;#-order,#1,# shipped,10,KRW,# kettle,Ada #;")
	p.command(0, "import", legacy, current, "--orders", orders, "--system", "shop", "--assume-verified", "--release")
	p.command(0, "load", file("holdings.csv", "type,account_id,id,kind,reason,provider,subject;sanction,loaded,s,mute,# shouted,,;login,loaded,,,,naver,#;"))

	p.command(2, "import", file("twice.csv", header+"#1,,,,,,,,,;#1,,,,,,,,,;"), current, "--system", "shop", "--assume-verified")
	p.command(2, "import", file("ragged.csv", header+`#1,"#,#;`), current, "--system", "shop", "--assume-verified")
	p.command(2, "import", legacy, current, "--system", "shop", "--assume-verified", "--orders", file("split.csv", "order_id,account_id;#-order,#1;#-order,#3;"))
	p.command(2, "load", file("wrong.csv", "type,account_id,id,amount;lot,loaded,l,#;"))
	p.command(2, "load", file("taken.csv", "type,account_id,provider,subject;login,x,naver,#;login,y,naver,#;"))
}

func (p *planter) plantCalls() {
	const profile = `{"email": "#@b.example", "email_verified": true, "phone": "010-4817-2937", "phone_verified": true, "name": "Cy #", "birth_date": "BIRTH", "person_key": "#2"}`
	p.send(http.StatusCreated, "PUT /v1/accounts/B", profile)
	p.api.Create("C", "D")
	for i, event := range []string{
		`"login.added", "account_id": "A", "data": {"provider": "google", "subject": "#"}`,
		`"login.added", "account_id": "B", "data": {"provider": "google", "subject": "#"}`,
		`"login.removed", "account_id": "B", "data": {"provider": "apple", "subject": "#"}`,
		`"sanction.imposed", "account_id": "A", "data": {"sanction_id": "s", "kind": "mute", "reason": "# shouted"}`,
		`"login.removed", "account_id": "unknown", "data": {"provider": "apple", "subject": "#"}`,
		`"sanction.imposed", "account_id": "unknown", "data": {"sanction_id": "s", "kind": "mute", "reason": "#"}`,
	} {
		p.send(0, "POST /v1/events", fmt.Sprintf(`{"id": "e%d", "type": %s}`, i, event))
		p.send(http.StatusConflict, "POST /v1/events", fmt.Sprintf(`{"id": "e%d", "type": %s}`, i, strings.Replace(event, "#", "#again", 1)))
	}
	p.linkKey = string(apitest.Read[linking.LegacyAccount](p.send(http.StatusOK, "GET /v1/legacy/shop/accounts/#1", "")).LinkKey)
	p.send(http.StatusCreated, "POST /v1/links/"+p.linkKey+"/orders/#-order/notes", `{"id": "#", "kind": "return", "text": "# sent it back"}`)
	p.send(http.StatusOK, "GET /v1/links/"+p.linkKey+"/history", "")
	p.send(http.StatusOK, "POST /v1/batches/1/sample", `{"size": 5}`)

	p.api.Propose("m", "A", "B")
	p.send(http.StatusOK, "POST /v1/merges/m/proofs", fmt.Sprintf(
		`{"account_id": "A", "method": "attested", "authenticated_at": %q, "login": {"provider": "google", "subject": "#"}}`, time.Now().Format(time.RFC3339)))
	p.send(http.StatusAccepted, "POST /v1/merges/m/codes", `{"account_id": "B", "channel": "sms", "session": "#"}`)
	p.api.Confirm("m", p.api.Preview("m")).Expect(http.StatusAccepted)
	p.send(http.StatusCreated, "POST /v1/merges", `{"id": "open", "source": "C", "target": "D"}`)
	p.send(http.StatusCreated, "POST /v1/merges/open/vouchers", `{"account_id": "C", "evidence": "# showed a passport"}`)
}

func (p *planter) plantPayment() {
	body := planted.Replace(`{"id": "evt_1", "type": "charge.succeeded", "created": 1, "data": {"object": {"id": "ch_1", "customer": "cus_#", "paid": true,
		"captured": true, "amount": 5, "amount_captured": 5, "currency": "usd", "description": "#", "billing_details": {"name": "#", "phone": "PHONE"}}}}`)
	now, signature := time.Now().Unix(), hmac.New(sha256.New, []byte(mark))
	fmt.Fprintf(signature, "%d.%s", now, body)
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodPost, p.api.URL+"/webhooks/stripe", strings.NewReader(body))
	check(p.t, err)
	request.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", now, signature.Sum(nil)))
	answer, err := http.DefaultClient.Do(request)
	check(p.t, err)
	if check(p.t, answer.Body.Close()); answer.StatusCode != http.StatusOK {
		p.t.Errorf("the webhook answered %d", answer.StatusCode)
	}
	p.send(http.StatusUnauthorized, "POST /webhooks/stripe", body)
	p.send(http.StatusOK, "PUT /v1/payments/stripe/customers/cus_#", `{"account_id": "D"}`)
}
