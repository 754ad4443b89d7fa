package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/event"
)

type schema struct {
	Ref        string            `json:"$ref"`
	Properties map[string]schema `json:"properties"`
}

type operation struct {
	RequestBody struct {
		Content map[string]struct {
			Schema schema `json:"schema"`
		} `json:"content"`
	} `json:"requestBody"`
}

// fitting has a value that passes for each field that needs one. Those in quotes with a mark are
// the fields that may hold personal data.
var fitting = map[string]string{
	"reason": `"#"`, "note": `"#"`, "text": `"#"`, "evidence": `"#"`, "query": `"#@a.example"`, "email": `"#@c.example"`, "name": `"#"`,
	"legacy_account": `"#1"`, "password": `"#"`, "session": `"#"`,
	"account_id": `"T1"`, "correction_id": `"c"`, "id": `"new"`, "kind": `"note"`, "channel": `"sms"`, "verdict": `"right"`, "override": "true",
}

// plantInEveryRoute calls each operation of the OpenAPI document: once as it should be, and then with
// the mark in the place of each field's value in turn.
func (p *planter) plantInEveryRoute() {
	document := apitest.Get[struct {
		Paths      map[string]map[string]operation `json:"paths"`
		Components struct {
			Schemas map[string]schema `json:"schemas"`
		} `json:"components"`
	}](p.api.Client, "/openapi.json")
	review := "none"
	if open := apitest.All[linking.Review](p.api.Client, "/v1/reviews", 10); len(open) > 0 {
		review = string(open[0].ID)
	}
	fill := strings.NewReplacer("/accounts/{id}/erase", "/accounts/T2/erase", "/accounts/{id}", "/accounts/A", "/merges/{id}", "/merges/m", "/events/{id}", "/events/e4",
		"/reviews/{id}", "/reviews/"+review, "/customers/{id}", "/customers/#", "{id}", "1", "{system}", "shop", "{legacy_id}/erase", "#4/erase",
		"{legacy_id}", "#1", "{order_id}", "#-order", "{link_key}", p.linkKey, "{provider}", "stripe", "{sampled_id}", "none")
	for _, pattern := range slices.Backward(slices.Sorted(maps.Keys(document.Paths))) {
		for method, o := range document.Paths[pattern] {
			route := strings.ToUpper(method) + " " + fill.Replace(pattern)
			var good []string
			for field := range document.Components.Schemas[path.Base(o.RequestBody.Content["application/json"].Schema.Ref)].Properties {
				if value, fits := fitting[field]; fits {
					good = append(good, fmt.Sprintf("%q: %s", field, value))
				} else if field == "expected_version" {
					good = append(good, fmt.Sprintf("%q: %d", field, p.api.Merge("m").Version))
				}
				p.send(0, route, fmt.Sprintf(`{%q: ["#"]}`, field))
			}
			p.send(0, route, "{"+strings.Join(good, ", ")+"}")
			p.send(0, route, `{"unheard_of": "#"} #`)
			p.send(0, route+"?cursor=#&limit=#&email=#", "")
			if strings.Contains(route, "#") {
				p.send(0, strings.ReplaceAll(route, "#", "#unknown"), "")
			}
		}
	}
	for eventType := range event.Types {
		for _, data := range []string{`"#"`, `{"unheard_of": "#"}`, `{"amount": "#", "expires_at": "#", "until": "#"}`, `{"provider": "", "subject": "#"}`} {
			body := fmt.Sprintf(`{"id": "bad", "type": %q, "account_id": "A", "data": %s}`, eventType, data)
			p.send(http.StatusUnprocessableEntity, "POST /v1/events", body)
			p.note("a batch's answer", p.send(0, "POST /v1/events/batch", `{"events": [`+body+`]}`).Body)
		}
	}
	p.send(http.StatusNotFound, "GET /#/#@a.example", "")
}

// plantInPages follows the links of the customers' pages and the console, and sends every form with the
// mark in each box that a person types into.
func (p *planter) plantInPages() {
	const mostPages = 300
	jar, err := cookiejar.New(nil)
	check(p.t, err)
	browser := &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	type visit struct {
		address string
		form    url.Values
	}
	linkTo := func(route string) visit {
		return visit{address: apitest.Read[proving.Link](p.send(http.StatusOK, route, "{}")).URL}
	}
	queue := []visit{linkTo("POST /v1/merges/open/invite"), linkTo("POST /v1/accounts/D/handover"), {address: p.api.URL + "/console"}}
	seen, sent := map[string]bool{}, 0
	for pages := 0; len(queue) > 0 && pages < mostPages; pages, queue = pages+1, queue[1:] {
		method := http.MethodGet
		if queue[0].form != nil {
			method, sent = http.MethodPost, sent+1
		}
		request, err := http.NewRequestWithContext(p.t.Context(), method, queue[0].address, strings.NewReader(queue[0].form.Encode()))
		check(p.t, err)
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		answer, err := browser.Do(request) //nolint:bodyclose // it is, three lines on
		check(p.t, err)
		page, err := html.Parse(answer.Body)
		check(p.t, err)
		check(p.t, answer.Body.Close())
		add := func(reference string, form url.Values) {
			to, err := request.URL.Parse(reference)
			if err != nil || to.Host != request.URL.Host || strings.HasSuffix(to.Path, "sign-out") {
				return
			}
			p.note("an address of a page", []byte(strings.ReplaceAll(to.String(), p.linkKey, "")))
			if key := fmt.Sprint(to.Path, slices.Sorted(maps.Keys(form))); !seen[key] || reference == answer.Header.Get("Location") && method == http.MethodPost {
				seen[key], queue = true, append(queue, visit{to.String(), form})
			}
		}
		if next := answer.Header.Get("Location"); next != "" {
			add(next, nil)
		}
		for node := range page.Descendants() {
			if node.Data == "a" {
				add(attribute(node, "href"), nil)
			} else if node.Data == "form" && attribute(node, "method") == "post" {
				add(attribute(node, "action"), p.fillIn(node))
			}
		}
	}
	if p.t.Logf("%d addresses, %d forms", len(seen), sent); sent < 3 {
		p.t.Errorf("only %d forms were found", sent)
	}
}

func (p *planter) fillIn(form *html.Node) url.Values {
	values := url.Values{}
	for node := range form.Descendants() {
		switch name, kind := attribute(node, "name"), attribute(node, "type"); {
		case name == "" || values.Has(name):
		case name == "key":
			values.Set(name, p.adminKey)
		case node.Data == "button" || slices.Contains([]string{"hidden", "radio", "checkbox"}, kind):
			values.Set(name, attribute(node, "value"))
		default:
			values.Set(name, mark+"@a.example")
		}
	}
	return values
}

func attribute(node *html.Node, name string) string {
	if at := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name }); at >= 0 {
		return node.Attr[at].Val
	}
	return ""
}
