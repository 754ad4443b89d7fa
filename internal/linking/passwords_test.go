package linking_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/rules/match"
)

func TestPasswordHashesAreSealedUpdatedAndNeverShown(t *testing.T) {
	const first, second = "$2b$04$1IVfRpI8sCj06ZiKBya79.wcs2h5TWHjHyn8hCBzJdFKpa8XkGO.q", "$2b$04$nrwXrTr4DaCw1R.QJAqB0OeJp4EFeGbwzYGsPNmyEKqSr0/dEJLAO"
	each(t, func(w world) {
		kept := func(want ...string) {
			w.T.Helper()
			for i, hash := range want {
				equal(w, fmt.Sprint("the hash of L", i+1), string(w.Links.StoredPassword(w.T, w.system, match.ID(fmt.Sprint("L", i+1)))), hash)
			}
		}
		report := w.release(files{
			"id,email,name,user_pass;L1,b@x.example,Bo,plain;L2,ada@x.example,Ada Byron," + first + ";L3,,," + strings.Replace(first, "$04$", "$31$", 1) + ";L4,,," + second,
			"id,email,name,password;C1,ada@x.example,Ada Byron," + first, "order_id,account_id,password;O1,L2," + first,
		})
		kept("", first, "", second)
		equal(w, "refused", fmt.Sprint(report.Legacy.Unreadable, report.Current.Unreadable), "[{password 2}] []")
		for _, path := range []string{w.legacyPath("L2"), "/v1/accounts/C1", "/v1/accounts/C1/history"} {
			answer := w.Call(http.MethodGet, path, nil).Expect(http.StatusOK)
			equal(w, path+" shows the hash", strings.Contains(string(answer.Body), first[7:]), false)
		}

		w.release(files{legacy: "id,name;L2,Ada Byron"})
		kept("", first, "", second)
		w.release(files{legacy: "id,password;L2," + second + ";L4,plain"})
		kept("", second, "", "")
		w.expect("L2 linked C1")
	})
}
