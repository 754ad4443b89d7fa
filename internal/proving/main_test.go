package proving_test

import (
	"net/http"
	"reflect"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/proving/provingtest"
	"github.com/onefold/onefold/internal/testdb"
	"github.com/onefold/onefold/internal/words/wordstest"
)

type JSON = apitest.JSON

func TestMain(m *testing.M) { testdb.Main(m) }

func TestMessages(t *testing.T) { wordstest.Check(t) }

type world struct{ provingtest.World }

const (
	mailA, mailB = "first@example.com", "second@example.net"
	phoneB       = "+821055550102"
)

func each(t *testing.T, test func(w world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) { test(world{provingtest.New(t, location)}) })
}

// proposed is each with accounts a and b, and the proposal m to merge them.
func proposed(t *testing.T, test func(w world)) {
	each(t, func(w world) {
		w.Customer("a", "Haneul Kim", mailA, "")
		w.Customer("b", "김하늘", mailB, phoneB)
		w.propose("m", "a", "b")
		test(w)
	})
}

func (w world) propose(merge, source, target string) {
	w.T.Helper()
	w.Call(http.MethodPost, "/v1/merges", JSON{"id": merge, "source": source, "target": target}).Expect(http.StatusCreated)
}

func (w world) send(merge, account, channel, session string) apitest.Response {
	w.T.Helper()
	return w.Call(http.MethodPost, apitest.MergePath(merge)+"/codes", JSON{"account_id": account, "channel": channel, "session": session})
}

func (w world) check(merge, account, code, session string) apitest.Response {
	w.T.Helper()
	return w.Call(http.MethodPost, apitest.MergePath(merge)+"/codes/check", JSON{"account_id": account, "code": code, "session": session})
}

// prove proves an account of merge m by a code.
func (w world) prove(account, channel, address string) {
	w.T.Helper()
	w.send("m", account, channel, "s").Expect(http.StatusAccepted)
	w.check("m", account, w.Newest(address).Code(), "s").Expect(http.StatusOK)
}

func (w world) proven(want ...bool) {
	w.T.Helper()
	list := apitest.Get[proving.Checklist](w.Client, "/v1/merges/m/proofs")
	equal(w, "the accounts that are proven", []bool{list.Accounts[0].Proven, list.Accounts[1].Proven}, want)
}

func equal[T any](w world, what string, got, want T) {
	w.T.Helper()
	if !reflect.DeepEqual(got, want) {
		w.T.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
