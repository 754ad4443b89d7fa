package access_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestKeysEndOnARunningServer(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		w, ctx, operator := apitest.NewWorld(t, location), t.Context(), access.CommandLine
		elsewhere := access.NewKeys(w.Ledger.DB, w.Ledger.Vault, w.Ledger.Now)
		create := func(name string, expiresAt tick.Time) (apitest.Client, access.Key) {
			secret, key, err := elsewhere.CreateUntil(ctx, operator, access.Caller{Name: name, Role: access.Service}, expiresAt)
			if err != nil {
				t.Fatal(err)
			}
			return apitest.Client{T: t, URL: w.URL, Key: secret}, key
		}
		answers := func(client apitest.Client, status int) {
			t.Helper()
			client.Call(http.MethodGet, "/v1/changes", nil).Expect(status)
		}
		gives := func(state access.KeyState, code problem.Code) func(access.Key, error) {
			return func(key access.Key, err error) {
				t.Helper()
				if key.State != state || problem.CodeOf(err) != code {
					t.Fatalf("got %q and error %v, want %q and %q", key.State, err, state, code)
				}
			}
		}

		brief, _ := create("brief", w.Ledger.Now().Add(time.Second))
		answers(brief, http.StatusOK)
		w.Pass(time.Second)
		answers(brief, http.StatusUnauthorized)
		gives("", problem.WrongState)(elsewhere.Expire(ctx, operator, "brief", tick.Never))

		old, oldKey := create("shop", tick.Never)
		next, _ := create("shop", tick.Never)
		answers(old, http.StatusOK)
		answers(apitest.Client{T: t, URL: w.URL, Key: string(oldKey.ID)}, http.StatusUnauthorized)
		if holder, err := w.Keys.Holder(ctx, oldKey.ID); err != nil || holder.Name != "shop" {
			t.Fatalf("the holder is %v, with error %v", holder, err)
		}
		gives("", problem.InvalidRequest)(elsewhere.Revoke(ctx, operator, "shop"))
		gives("", problem.InvalidRequest)(elsewhere.Revoke(ctx, operator, "nobody"))
		gives("", problem.Forbidden)(elsewhere.Revoke(ctx, access.Caller{Role: access.Support}, old.Key))
		gives(access.KeyRevoked, "")(elsewhere.Revoke(ctx, operator, string(oldKey.ID)))
		gives(access.KeyRevoked, "")(elsewhere.Revoke(ctx, operator, old.Key))
		gives(access.KeyActive, "")(elsewhere.Expire(ctx, operator, "shop", w.Ledger.Now().Add(time.Hour)))
		w.Pass(access.TrustTime)
		answers(old, http.StatusUnauthorized)
		answers(next, http.StatusOK)
		w.Pass(time.Hour)
		answers(next, http.StatusUnauthorized)

		keys, err := elsewhere.List(ctx, operator)
		if err != nil || len(keys) != 4 || keys[0].State != access.KeyActive || keys[2].State != access.KeyRevoked || keys[3].State != access.KeyExpired {
			t.Fatalf("listed %v, with error %v", keys, err)
		}
	})
}
