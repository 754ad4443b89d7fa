package client_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/onefold/onefold/client"
)

// must stands for your own handling of a call that got no answer. Every write is safe to send again.
func must[T any](answer T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return answer
}

// A backend that has just authenticated both of a customer's accounts merges them.
func Example_merge() {
	ctx, onefold := context.Background(), must(client.New(serverURL, apiKey))
	for account, amount := range map[string]int64{"old": 100, "new": 20} {
		must(onefold.PutAccountWithResponse(ctx, account, client.ProfileChange{}))
		var grant client.Event
		if err := grant.FromPointsGrantedEvent(client.PointsGrantedEvent{ID: "welcome-" + account, AccountID: account, Data: client.Grant{Amount: amount}}); err != nil {
			log.Fatal(err)
		}
		must(onefold.SendEventWithResponse(ctx, grant))
	}

	merge := must(onefold.ProposeMergeWithResponse(ctx, client.Proposal{ID: "m1", Source: "old", Target: "new"})).JSON201
	for _, account := range []string{merge.Source, merge.Target} {
		must(onefold.ProveAccountWithResponse(ctx, merge.ID, client.Attestation{
			AccountID: account, Method: client.AttestationMethodAttested, AuthenticatedAt: time.Now(),
		}))
	}
	// Show the preview to the customer, and confirm what they saw.
	preview := must(onefold.PreviewMergeWithResponse(ctx, merge.ID)).JSON200
	merge = must(onefold.ConfirmMergeWithResponse(ctx, merge.ID, client.Confirmation{PreviewToken: preview.PreviewToken})).JSON202
	for merge.State == client.MergeStateReserved || merge.State == client.MergeStateTransferring {
		time.Sleep(50 * time.Millisecond)
		merge = must(onefold.GetMergeWithResponse(ctx, merge.ID)).JSON200
	}

	fmt.Println(merge.State)
	fmt.Println(must(onefold.GetAccountWithResponse(ctx, "old")).JSON200.Representative)
	fmt.Println(must(onefold.GetPointsWithResponse(ctx, "old", nil)).JSON200.Balance)
	// Output:
	// completed
	// new
	// 120
}

// A refusal is not an error of the call. It is a problem document, whose code is stable.
func Example_refusal() {
	ctx, onefold := context.Background(), must(client.New(serverURL, apiKey))
	must(onefold.PutAccountWithResponse(ctx, "shop/7", client.ProfileChange{}))

	var spend client.Event
	if err := spend.FromPointsSpentEvent(client.PointsSpentEvent{ID: "checkout-1", AccountID: "shop/7", Data: client.Spend{Amount: 500}}); err != nil {
		log.Fatal(err)
	}
	if problem := must(onefold.SendEventWithResponse(ctx, spend)).ApplicationProblemJSONDefault; problem != nil {
		fmt.Println(problem.Status, problem.Code)
	}
	// Output: 422 insufficient_points
}

// A list comes in pages. The last has no cursor.
func Example_paging() {
	ctx, onefold := context.Background(), must(client.New(serverURL, apiKey))
	must(onefold.PutAccountWithResponse(ctx, "collector", client.ProfileChange{}))
	codes := []string{"AUTUMN", "SPRING", "WINTER"}
	grants := make([]client.Event, len(codes))
	for i, code := range codes {
		if err := grants[i].FromCouponGrantedEvent(client.CouponGrantedEvent{ID: code, AccountID: "collector", Data: client.CouponGrant{Code: code}}); err != nil {
			log.Fatal(err)
		}
	}
	must(onefold.SendEventsWithResponse(ctx, client.SendEventsJSONRequestBody{Events: grants}))

	for query := (client.ListCouponsParams{Limit: new(int64(2))}); ; {
		page := must(onefold.ListCouponsWithResponse(ctx, "collector", &query)).JSON200
		for _, coupon := range page.Items {
			fmt.Println(coupon.Code, coupon.Status)
		}
		if query.Cursor = page.NextCursor; query.Cursor == nil {
			break
		}
	}
	// Output:
	// AUTUMN available
	// SPRING available
	// WINTER available
}
