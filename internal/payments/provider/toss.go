package provider

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/semaphore"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/rules/tick"
)

// TossAPI is where Toss Payments answers.
const TossAPI = "https://api.tosspayments.com"

const tossTimeout = 8 * time.Second

var (
	// A stranger may have written the ID, and it goes into a path.
	tossID = regexp.MustCompile(`^[A-Za-z0-9_=-]{1,200}$`)
	// Anyone can make onefold ask Toss, so few may at once.
	tossCalls = semaphore.NewWeighted(16)

	errTossAway = problem.New(problem.Unavailable, "Toss Payments did not confirm the payment: send the webhook again")
)

type tossPayment struct {
	Key        string                    `json:"paymentKey"`
	Order      id.Order                  `json:"orderId"`
	Status     string                    `json:"status"`
	ApprovedAt *time.Time                `json:"approvedAt"`
	Currency   string                    `json:"currency"`
	Total      jsontext.Value            `json:"totalAmount"`
	Balance    jsontext.Value            `json:"balanceAmount"`
	Metadata   map[string]jsontext.Value `json:"metadata"`
}

// readToss believes nothing in the webhook, which is unsigned. It only learns which payment to ask
// Toss about.
func (c Connection) readToss(ctx context.Context, d Delivery) (Report, error) {
	var hint struct {
		Type string `json:"eventType"`
		Data struct {
			Key    string `json:"paymentKey"`
			Order  string `json:"orderId"`
			Status string `json:"status"`
		} `json:"data"`
		// A deposit callback has this alone.
		Order string `json:"orderId"`
	}
	if err := decode("a Toss Payments event", d.Body, &hint); err != nil {
		return Report{}, err
	}
	name := cmp.Or(hint.Data.Key, hint.Data.Order, hint.Order)
	switch {
	case name == "" && hint.Type != "", hint.Data.Status == "ABORTED", hint.Data.Status == "EXPIRED":
		return ignore("this event is about no payment that was made")
	case !tossID.MatchString(name):
		return Report{}, problem.Invalid("paymentKey or orderId is missing or malformed: send the event as Toss Payments wrote it")
	case hint.Data.Key == "":
		name = "orders/" + name
	}
	p, err := c.fetchFromToss(ctx, name)
	if err != nil {
		return Report{}, err
	}
	return p.report(c.AccountKey, d.At)
}

func (c Connection) fetchFromToss(ctx context.Context, path string) (p tossPayment, err error) {
	ctx, cancel := context.WithTimeout(ctx, tossTimeout)
	defer cancel()
	if tossCalls.Acquire(ctx, 1) != nil {
		return p, errTossAway
	}
	defer tossCalls.Release(1)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(c.APIURL, "/")+"/v1/payments/"+path, nil)
	if err != nil {
		return p, err
	}
	request.SetBasicAuth(c.Secrets[0], "")
	answer, err := outbound.Do(request)
	switch {
	case err != nil:
	case answer.Status == http.StatusNotFound:
		return p, problem.New(problem.NotFound, "Toss Payments knows no such payment: check that the connection has this store's secret key")
	case answer.Status != http.StatusOK:
		err = answer.Unexpected()
	default:
		err = decode("a Toss payment", answer.Body, &p)
	}
	if err != nil {
		slog.WarnContext(ctx, "Toss Payments did not give a payment", "error", err)
		return p, errTossAway
	}
	return p, nil
}

// report dates the payment's state from before it was fetched. A change since then has a webhook of
// its own, whose report is later.
func (p tossPayment) report(accountKey string, askedAt time.Time) (Report, error) {
	r := Report{Order: p.Order}
	switch {
	case p.Status == "WAITING_FOR_DEPOSIT", p.Status == "CANCELED" && p.ApprovedAt == nil:
		// A bank can take back a deposit that was reported as done.
		r.Total = &payment.Total{Unpaid: true, At: tick.Of(askedAt)}
		return r, nil
	case p.Status != "DONE" && p.Status != "PARTIAL_CANCELED" && p.Status != "CANCELED":
		return ignore("the payment has not been approved")
	}
	total, totalErr := payment.ParseMoney("totalAmount", string(p.Total), p.Currency)
	balance, balanceErr := payment.ParseMoney("balanceAmount", string(p.Balance), p.Currency)
	r.pay(total, p.Currency, *cmp.Or(p.ApprovedAt, &askedAt))
	r.Total = &payment.Total{Refunded: total - balance, At: tick.Of(askedAt)}
	if named := p.Metadata[accountKey]; named.Kind() == '0' {
		r.Account = id.Account(named)
	} else if named.Kind() == '"' {
		return r, cmp.Or(totalErr, balanceErr, decode("a Toss payment", named, &r.Account))
	}
	return r, cmp.Or(totalErr, balanceErr)
}
