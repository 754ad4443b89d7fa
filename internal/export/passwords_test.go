package export

import (
	"fmt"
	"maps"
	"testing"

	"github.com/onefold/onefold/internal/rules/contact"
)

const hashOfRight = "$2b$04$1IVfRpI8sCj06ZiKBya79.wcs2h5TWHjHyn8hCBzJdFKpa8XkGO.q"

func TestPasswordsAreReadOnlyAsHashesAndOnlyIfAsked(t *testing.T) {
	content := `[{"id":1,"credentials":[{"type":"otp",
		"secretData":"{\"value\": \"SEED\"}"},{"type":"password",
		"secretData":"{\"value\":\"0f/fqpew7LZ50RQcUP1v0uc5Dw/KJ+2GQPDt2P5zWyB+Xs2VCz/i9X/azhES09x3+I0+Eurx3b4g4LR79smClg==\",\"salt\":\"FxYQFJ/tPaO2wMOYe8I61w==\"}",
		"credentialData":"{\"hashIterations\":100,\"algorithm\":\"pbkdf2\"}"}]},
		{"id":2,"credentials":[{"type":"otp",
		"secretData":"{\"value\": \"SEED\"}"},{"type":"password",
		"secretData":"{\"value\":\"ctO8Ad5XfTvUFu1Ph9H+SceQvWZ3ss0m9JB0zrb507g=\",\"salt\":\"FxYQFJ/tPaO2wMOYe8I61w==\"}",
		"credentialData":"{\"hashIterations\":5,\"algorithm\":\"argon2\",\"additionalParameters\":{\"memory\":[\"64\"],\"type\":[\"id\"],\"version\":[\"1.3\"],\"parallelism\":[\"1\"]}}"}]},
		{"id":3,"user_pass":"` + hashOfRight + `"}, {"id":4,"password":"right"}, {"id":5,"password":null}, {"id":6,"credentials":[]}]`
	for asked, want := range map[bool]string{true: "[true true true false false false] [{password 1}]", false: "[false false false false false false] []"} {
		f := must(OpenAccounts(fileWith(t, content), AccountOptions{Region: must(contact.NewRegion("KR")), Passwords: asked}))
		defer f.Close()
		var all []string
		matches := describeEach(func(a *Account) string { return fmt.Sprint(a.Password.Matches("right")) })
		err := ReadAccounts(t.Context(), f, matches, func(some []string) error { all = append(all, some...); return nil })
		if got := fmt.Sprint(all, f.Unreadable()); err != nil || got != want {
			t.Errorf("asked %v: got %s, %v", asked, got, err)
		}
	}
}

func TestOtherColumnsHoldNoPassword(t *testing.T) {
	content := `{"order_id":1,"od_pwd":"a","주문 비밀번호":"b","secret":"` + hashOfRight + `","buyer":{"Password":"c\"d","age":7},"passenger":"Ada"}`
	f := must(Open(fileWith(t, content), orderSchema, Options{}))
	defer f.Close()
	var got string
	err := f.Each(t.Context(), func(r *Row) error { got = fmt.Sprint(maps.Collect(r.Others())); return nil })
	if want := `map[buyer:{"Password":"","age":7} passenger:Ada]`; err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}
