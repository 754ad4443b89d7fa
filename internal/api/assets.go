package api

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
)

func assetRoute(path, id, summary string) route {
	return route{"GET /v1/accounts/{id}" + path, id, summary, access.ReadAccounts, 0}
}

func (s *server) assetRoutes() {
	type walletQuery struct {
		Named[id.Account]
		InWallet
	}
	handle(s, assetRoute("/points", "getPoints", "Read the merged account's balance"),
		func(ctx context.Context, caller access.Caller, in *walletQuery) (ledger.Balance, error) {
			return s.Ledger.Points(ctx, caller, in.ID, in.Wallet)
		})
	listWallet(s, assetRoute("/points/lots", "listLots", "List its lots, oldest first"), (*ledger.Ledger).Lots)
	listWallet(s, assetRoute("/points/entries", "listEntries", "List the changes of its balance, oldest first"), (*ledger.Ledger).Entries)
	listAsset(s, assetRoute("/orders", "listOrders", "List its orders"), (*ledger.Ledger).Orders)
	listAsset(s, assetRoute("/entitlements", "listEntitlements", "List its entitlements"), (*ledger.Ledger).Entitlements)
	listAsset(s, assetRoute("/coupons", "listCoupons", "List its coupons"), (*ledger.Ledger).Coupons)
	listAsset(s, assetRoute("/sanctions", "listSanctions", "List its sanctions"), (*ledger.Ledger).Sanctions)
	listAsset(s, assetRoute("/logins", "listLogins", "List its logins, on record"), (*ledger.Ledger).Logins)
}

type listOf[T ~string] struct {
	Named[T]
	Paged
}

func listAsset[T any](s *server, r route, list func(*ledger.Ledger, context.Context, access.Caller, id.Account, ledger.PageAt) (ledger.Page[T], error)) {
	handleList(s, r, func(ctx context.Context, caller access.Caller, in *listOf[id.Account], at ledger.PageAt) (ledger.Page[T], error) {
		return list(s.Ledger, ctx, caller, in.ID, at)
	})
}

type walletList struct {
	Named[id.Account]
	InWallet
	Paged
}

func listWallet[T any](s *server, r route, list func(*ledger.Ledger, context.Context, access.Caller, id.Account, points.Wallet, ledger.PageAt) (ledger.Page[T], error)) {
	handleList(s, r, func(ctx context.Context, caller access.Caller, in *walletList, at ledger.PageAt) (ledger.Page[T], error) {
		return list(s.Ledger, ctx, caller, in.ID, in.Wallet, at)
	})
}
