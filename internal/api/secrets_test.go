package api_test

import (
	"bytes"
	"net/http"
	"os"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/testdb"
)

// Both databases get the same values, and SQLite's files can be searched whole, old pages included.
func TestACopyOfTheDatabaseShowsNoPersonalData(t *testing.T) {
	t.Parallel()
	path := testdb.SQLite(t)
	w := world{apitest.NewWorld(t, path), t, path}
	const secret = "s3cret"
	for _, account := range []string{"visible-A", "B"} {
		w.Call(http.MethodPut, apitest.AccountPath(account), JSON{
			"email": secret + "@example.com", "phone": secret, "name": secret, "birth_date": secret, "person_key": secret,
		}).Expect(http.StatusCreated)
	}
	w.Apply("B", "login.added", login("kakao", secret))
	w.Send("visible-A", "login.added", login("kakao", secret)).Refused(http.StatusUnprocessableEntity, "login_taken")
	w.Propose("m", "visible-A", "B")
	w.proveLogin("m", "B", login("kakao", secret)).Expect(http.StatusOK)
	w.Confirm("m", w.Preview("m")).Expect(http.StatusAccepted)
	w.Send("B", "login.removed", login("kakao", secret)).Expect(http.StatusAccepted)
	w.Send("B", "sanction.imposed", JSON{"sanction_id": "s", "kind": "mute", "reason": secret}).Expect(http.StatusAccepted)
	w.Work()
	w.Undo("m", JSON{"reason": secret})

	var stored []byte
	for _, file := range []string{path, path + "-wal"} {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		stored = append(stored, content...)
	}
	for text, want := range map[string]bool{"visible-A": true, secret: false, w.Key: false} {
		equal(w, "the files have "+text, bytes.Contains(stored, []byte(text)), want)
	}
}
