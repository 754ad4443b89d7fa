package export

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
)

// describe marks a verified contact with "!", and leaves out what is unknown.
func describe(a *Account) string {
	mark := map[bool]string{true: "!"}
	seen := strings.TrimPrefix(a.LastSeen.Format(time.DateOnly), "0001-01-01")
	return strings.Join(strings.Fields(fmt.Sprint(
		a.ID, " ", a.Status, " ", a.Email, mark[a.EmailVerified], " ", a.Phone, mark[a.PhoneVerified], " ",
		a.Name, " ", a.Birth, " ", strings.Trim(fmt.Sprint(a.Logins), "[]"), " ", a.PersonKey, " ", seen)), " ")
}

func readAccounts(t *testing.T, content string, options AccountOptions) (string, *Accounts, error) {
	t.Helper()
	options.Region = must(contact.NewRegion(contact.DefaultRegion))
	f, err := OpenAccounts(fileWith(t, content), options)
	if err != nil {
		return "", nil, err
	}
	defer f.Close()
	var all []string
	err = ReadAccounts(t.Context(), f, describeEach(describe), func(some []string) error { all = append(all, some...); return nil })
	return strings.Join(all, "; "), f, err
}

var samples = map[string]struct {
	content, want string
	hasFlags      bool
}{
	"Auth0": {`{"user_id":"auth0|1","email":"A@x.example","email_verified":true,"name":"a@x.example","phone_number":"+12125550123",
		"identities":[{"provider":"auth0","user_id":"1"},{"provider":"google-oauth2","user_id":123456789012345678901},
		{"provider":"oauth2","connection":"kakao","user_id":"kakao|7"}],"last_login":"2024-01-31T01:02:03.456Z"}`,
		"auth0|1 active a@x.example! +12125550123 google:123456789012345678901 kakao:7 2024-01-31", true},
	"Auth0's extension": {"Id,Given Name,Family Name,Email,Email Verified\n\"'auth0|1\",\"'Ada\",\"'Lee\",\"'a@x.example\",false",
		"auth0|1 active a@x.example Ada Lee", true},
	"Firebase JSON": {`{"users":[{"localId":"1","email":"a@x.example","emailVerified":true,"displayName":"Ada","disabled":true,
		"lastSignedInAt":"1706682600000","providerUserInfo":[{"providerId":"apple.com","rawId":"7"}]},{"localId":"2"}]}`,
		"1 dormant a@x.example! Ada apple:7 2024-01-31; 2 active", true},
	"Firebase CSV": {"1,a@x.example,true,,,Ada,,7" + strings.Repeat(",", 16) + "1,1706682600000,+821023456789,,,",
		"1 active a@x.example! +821023456789 Ada google:7 2024-01-31", true},
	"Keycloak": {`{"id":"realm","users":[{"id":"1","email":"a@x.example","emailVerified":true,"firstName":"Ada","lastName":"Lee","enabled":true,
		"federatedIdentities":[{"identityProvider":"naver","userId":"7"}]}]}`, "1 active a@x.example! Ada Lee naver:7", true},
	"Cognito": {"cognito:username,given_name,family_name,birthdate,phone_number,phone_number_verified\nada,Ada,Lee\\, Jr,01/02/1990,+821023456789,TRUE",
		"ada active +821023456789! Ada Lee, Jr 1990-01-02", true},
	"Supabase": {"id,email,email_confirmed_at,phone,phone_confirmed_at,deleted_at\n1,a@x.example,2024-01-31 06:30:00.1+00,12125550123,,2024-02-01 00:00:00+00",
		"1 withdrawn a@x.example! +12125550123", true},
	"Shopify": {"Customer ID,First Name,Last Name,Email,Default Address Phone,Phone\n'1,Ada,Lee,a@x.example,'+821099998888,'+821023456789",
		"1 active a@x.example +821023456789 Ada Lee", false},
	"WooCommerce": {"ID,billing_email,user_email,display_name,first_name,last_name,billing_phone\n1,b@x.example,a@x.example,ada77,Ada,Lee,010-2345-6789",
		"1 active a@x.example +821023456789 Ada Lee", false},
	"a Korean shop": {"아이디,이름,이메일,휴대폰 번호,생년월일,최종로그인,CI,회원상태\nada,김민수,a@x.example,1023456789,1990년 1월 31일,2024.01.31 오후 3:30,k==,휴면",
		"ada dormant a@x.example +821023456789 김민수 1990-01-31 k== 2024-01-31", false},
}

func TestKnownExportsNeedNoFlags(t *testing.T) {
	for name, sample := range samples {
		if got, _, err := readAccounts(t, sample.content, AccountOptions{Current: sample.hasFlags}); got != sample.want {
			t.Errorf("%s:\n got %s, %v\nwant %s", name, got, err, sample.want)
		}
	}
}

func TestAccountsThatNeedADecision(t *testing.T) {
	current, assumed := AccountOptions{Current: true}, AccountOptions{Current: true, AssumeVerified: true}
	lateFlag := strings.Repeat(`{"id":1,"email":"a@x.example"}`+"\n", 10_000) + `{"id":2,"email_verified":false}`
	for _, c := range []struct {
		content string
		options AccountOptions
		want    string
	}{
		{"id,email\n1,a@x.example", current, "in:2: no column says whether emails and phones are verified"},
		{"id,email\n1,a@x.example", assumed, "1 active a@x.example!"},
		{"id,email,email_verified,phone\n1,a@x.example,N,01023456789", assumed, "1 active a@x.example +821023456789!"},
		{`{"id":1,"email":"a@x.example"}{"id":2,"email_verified":true}`, assumed, "1 active a@x.example; 2"},
		{lateFlag, assumed, "in:10001: column \"email_verified\": the file does say what is verified"},
		{"id,email,email_verified\n1,a@x.example,maybe", current, "neither true nor false"},
		{"id,last_name\n1,Lee\n2,김민수", current, "1 active; 2 active 김민수"},
		{"id,status\n1,gone", current, `in:2: column "status": the status is not known`},
		{"id,name\n,Ada", current, `in:2: column "id": an ID is 1 to 200 bytes`},
		{"id\n1.23457E+15", current, "a spreadsheet has rounded the ID"},
		{"id,dob\n1,01/02/1990", current, `in:2: column "dob": day and month cannot be told apart: give --date-order`},
		{"id,dob\n1,01/02/1990", AccountOptions{Options: Options{DateOrder: dates.DayFirst}}, "1990-02-01"},
		{"id,dob\n1,01/02/1990\n2,01/31/1990", current, "1 active 1990-01-02"},
		{"id,dob\n1,31/01/1990\n2,01/31/1990\n3,01/02/1990", current, "in:4: column \"dob\": day and month cannot be told apart"},
		{"id,dob\n" + strings.Repeat("1,31/01/1990\n", 30_000) + "2,01/31/1990", current, "in:30002: column \"dob\": day and month are in another order"},
	} {
		got, _, err := readAccounts(t, c.content, c.options)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%.50q: got %.200q, want %q", c.content, got, c.want)
		}
	}
}

func TestUnreadableValuesAreUnknownAndCounted(t *testing.T) {
	got, f, err := readAccounts(t, "id,email,phone,dob\n1,none,12,1990-02-30\n2,ada,NULL,0000-00-00", AccountOptions{})
	if err != nil || got != "1 active; 2 active" || fmt.Sprint(f.Unreadable()) != "[{email 1} {phone 1} {birth_date 2}]" {
		t.Errorf("got %q, %v, with %v", got, err, f.Unreadable())
	}
}

func TestResidentNumbersAreNeverHandedOn(t *testing.T) {
	f := must(Open(fileWith(t, "id,생년월일,주민등록번호,memo,grade,empty\n1,900131-1234567,9001311234567,is 900131-1234567,gold,"), accountSchema, Options{}))
	defer f.Close()
	var got string
	must(0, f.Each(t.Context(), func(r *Row) error {
		got = fmt.Sprint(r.Raw(BirthDate), maps.Collect(r.Others()))
		return nil
	}))
	if got != "map[grade:gold memo:is ]" {
		t.Errorf("got %s", got)
	}
}

func TestOrders(t *testing.T) {
	for row, want := range map[string]string{
		`O1,L1,2024-01-31 09:00,"245,000원",krw`: "O1 L1 2024-01-31T00:00:00Z 245000 KRW",
		"O1,,2024-01-31T09:00:00Z,12.5,USD":     "O1  2024-01-31T09:00:00Z 1250 USD",
		"O1,,2024-01-31T09:00:00Z,15000.50,IDR": "O1  2024-01-31T09:00:00Z 1500050 IDR",
		"O1,L1,soon,1,USD":                      `in:2: column "ordered_at": this is not a date`,
		`O1,L1,,"12,50",EUR`:                    `in:2: column "total": this is not an amount`,
		"O1,L1,,245.000,KRW":                    "this is not an amount",
		"O1,L1,,1.5,KRW":                        "this is not an amount",
		"O1,L1,,92233720368547758070,KRW":       "this is not an amount",
	} {
		f := must(OpenOrders(fileWith(t, "order_id,account_id,ordered_at,total,currency\n"+row), Options{}, time.FixedZone("", 9*3600)))
		var got string
		err := ReadOrders(t.Context(), f, describeEach(func(o *Order) string {
			return fmt.Sprintf("%s %s %s %d %s", o.ID, o.Account, o.OrderedAt.UTC().Format(time.RFC3339), o.Total, o.Currency)
		}), func(lines []string) error { got = lines[0]; return nil })
		if must(0, f.Close()); !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("%s: got %q, %v, want %q", row, got, err, want)
		}
	}
}
