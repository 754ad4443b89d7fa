package demo

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

const (
	oldShop link.System = "old-shop"
	// claimants is how many times the claim journey can be walked from the start.
	claimants   = 20
	oldPassword = "open sesame"
)

// invite makes two accounts of one person, with something to gain and to lose, and invites them to merge.
func (s *Shop) invite(ctx context.Context) (proving.Link, error) {
	n := s.journeys.Add(1)
	st := &story{ctx: ctx, App: s.App}
	earlier, present := id.Account(fmt.Sprint("walk-", n, "-earlier")), id.Account(fmt.Sprint("walk-", n, "-present"))
	for i, who := range []struct {
		id            id.Account
		name, address string
		points        int
	}{{earlier, "Haneul Kim", "haneul%d@example.net", 3200}, {present, "김하늘", "sky.kim%d@example.com", 1500}} {
		_, _, err := s.Links.PutAccount(ctx, caller, who.id, account.ProfileChange{
			Name: &who.name, Email: new(fmt.Sprintf(who.address, n)), EmailVerified: new(true),
			Phone: new(fmt.Sprintf("+82105556%04d", (2*n+int64(i))%10_000)), PhoneVerified: new(i == 1),
		})
		st.check(err)
		send := func(name, eventType, data string) {
			st.send(fmt.Sprintf(`{"id":"%s-%s","type":%q,"account_id":%q,"data":%s}`, who.id, name, eventType, who.id, data))
		}
		send("paid", "order.paid", fmt.Sprintf(`{"order_id":"%s-order","amount":%d,"currency":"KRW","points":%d}`, who.id, who.points*100, who.points))
		send("coupon", "coupon.granted", `{"code":"WELCOME10"}`)
	}
	m, err := s.Merges.Propose(ctx, caller, merging.Proposal{ID: id.Merge(fmt.Sprint("walk-", n)), Source: earlier, Target: present})
	if err = cmp.Or(st.err, err); err != nil {
		return proving.Link{}, err
	}
	return s.Proofs.Invite(ctx, caller, m.ID, proving.InviteRequest{})
}

// A claimant is a customer whose old account has another email, and so was not linked.
type claimant struct {
	Account  id.Account
	LegacyID match.ID
	Password string
}

func claimantAt(n int) claimant {
	return claimant{id.Account(fmt.Sprint("claimant-", n)), match.ID(fmt.Sprint("minji", n)), oldPassword}
}

// nextClaimant returns the first who has not found their orders yet, or else the last.
func (s *Shop) nextClaimant(ctx context.Context) (claimant, error) {
	for n := 1; ; n++ {
		old, err := s.Links.LegacyAccount(ctx, caller, oldShop, claimantAt(n).LegacyID)
		if err != nil || old.Outcome == match.Unmatched || n == claimants {
			return claimantAt(n), err
		}
	}
}

func (s *Shop) handOver(ctx context.Context) (proving.Link, error) {
	next, err := s.nextClaimant(ctx)
	if err != nil {
		return proving.Link{}, err
	}
	return s.Proofs.Handover(ctx, caller, next.Account, proving.HandoverRequest{System: oldShop})
}

func (s *Shop) importOldShop(ctx context.Context, folder string) error {
	hash, err := bcrypt.GenerateFromPassword([]byte(oldPassword), bcrypt.DefaultCost)
	if err != nil {
		return err
	}
	legacy, current := export.Lines{}.Append("id", "email", "name", "password_hash"), export.Lines{}.Append("id", "email", "email_verified", "name")
	orders := export.Lines{}.Append("order_id", "account_id", "ordered_at", "status", "total", "currency", "item")
	for n := 1; n <= claimants; n++ {
		c := claimantAt(n)
		legacy = legacy.Append(string(c.LegacyID), string(c.LegacyID)+"@example.net", "최민지", string(hash))
		current = current.Append(string(c.Account), fmt.Sprintf("mj.choi%d@example.com", n), "true", "Minji Choi")
		for i, order := range [][4]string{
			{"2025-11-28", "delivered", "129000", "Wool coat"}, {"2025-04-09", "refunded", "59000", "Canvas trainers"}, {"2023-12-20", "delivered", "24000", "Ceramic mug set"},
		} {
			orders = orders.Append(fmt.Sprintf("OS-%d%04d", 7-i, n), string(c.LegacyID), order[0], order[1], order[2], "KRW", order[3])
		}
	}
	_, err = s.importLines(ctx, folder, linking.Import{System: oldShop, Release: true}, legacy, current, orders)
	return err
}

// importLines imports three CSV files, as "onefold import" would.
func (s *Shop) importLines(ctx context.Context, folder string, in linking.Import, legacy, current, orders export.Lines) (*linking.ImportReport, error) {
	region, err := contact.NewRegion(contact.DefaultRegion)
	write := func(name string, lines export.Lines) string {
		path := filepath.Join(folder, name)
		err = cmp.Or(err, os.WriteFile(path, lines, 0o600))
		return path
	}
	in.Region, in.Orders = contact.DefaultRegion, linking.OrderExport{Path: write("orders.csv", orders), Zone: time.UTC}
	in.Legacy = linking.Export{Path: write("legacy.csv", legacy), Options: export.AccountOptions{Region: region}}
	in.Current = linking.Export{Path: write("current.csv", current), Options: export.AccountOptions{Region: region}}
	if err != nil {
		return nil, err
	}
	return s.Links.Import(ctx, caller, in)
}
