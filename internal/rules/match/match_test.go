package match

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
)

var today = time.Date(2030, 6, 1, 0, 0, 0, 0, time.UTC)

// accounts reads "email=a name=Ada; phone=1 dormant". IDs count up from prefix1, and seen is in
// days before today.
func accounts(prefix, text string) (list []Account) {
	for one := range strings.SplitSeq(text, ";") {
		a := Account{ID: ID(prefix + strconv.Itoa(len(list)+1)), Line: len(list) + 1, EmailVerified: true, PhoneVerified: true}
		for word := range strings.FieldsSeq(one) {
			field, value, _ := strings.Cut(word, "=")
			number, _ := strconv.Atoi(value)
			map[string]func(){
				"id":         func() { a.ID = ID(value) },
				"email":      func() { a.Email = contact.ParseEmail(value + "@mail.example") },
				"phone":      func() { a.Phone = contact.Phone(number) },
				"login":      func() { a.Logins = append(a.Logins, contact.ParseLogin(value)) },
				"key":        func() { a.PersonKey = contact.ParsePersonKey(value) },
				"name":       func() { a.Name = value },
				"born":       func() { a.Birth = dates.New(1990, 1, number) },
				"seen":       func() { a.LastSeen = today.AddDate(0, 0, -number) },
				"into":       func() { a.MergedInto, a.Status = ID(value), Merged },
				"active":     func() { a.Status = Active },
				"dormant":    func() { a.Status = Dormant },
				"withdrawn":  func() { a.Status = Withdrawn },
				"unverified": func() { a.EmailVerified, a.PhoneVerified = false, false },
			}[field]()
		}
		list = append(list, a)
	}
	return list
}

func matchAll(legacy, current string) (*Result, error) {
	return Match(pack(accounts("L", legacy)), pack(accounts("C", current)), Known{}, today)
}

func times(n int, account string) string { return strings.Repeat(";"+account, n) }

func TestRules(t *testing.T) {
	// want has the first legacy accounts' reasons, each with the current account that it links to.
	for _, c := range []struct{ name, legacy, current, want string }{
		{"email and name", "email=a name=김민수", "email=A name=Minsu-Kim", "email_name:C1"},
		{"email and birth date", "email=a name=Ada born=1", "email=a born=1", "email_birth:C1"},
		{"email alone", "email=a name=Ada", "email=a born=1", "email_unconfirmed"},
		{"twins on one email", "email=a name=김민수 born=1", "email=a name=김민지 born=1", "name_differs"},
		{"a namesake on one email", "email=a name=Ada born=1", "email=a name=Ada born=2", "birth_differs"},
		{"a relative on one email", "email=a phone=1 name=Ada born=1", "email=a phone=1 name=Bo born=2", "another_person"},
		{"a relative is no rival", "email=a name=Ada born=1; email=a name=Bo born=2", "email=a name=Ada born=1", "email_name:C1 another_person"},
		{"a squatter on the victim's email", "email=a phone=1 name=Ada", "email=a phone=1 name=Ada unverified", "only_unverified"},
		{"a squatter is no second candidate", "email=a name=Ada", "email=a name=Ada unverified; email=a name=Ada", "email_name:C2"},
		{"unverified on the legacy side", "email=a name=Ada unverified", "email=a name=Ada", "email_name:C1"},
		{"equal only under Unicode case mapping", "email=kim name=Ada", "email=\u212Aim name=Ada", "nothing_shared"},
		{"equal only without dots or tags", "email=a.b name=Ada", "email=ab name=Ada; email=a.b+x name=Ada", "nothing_shared"},
		{"name and birth date alone", "name=Ada born=1", "name=Ada born=1", "nothing_shared"},
		{"null names", "email=a name=null", "email=a name=null", "email_unconfirmed"},
		{"null identifiers", "key=null login=kakao:null name=Ada", "key=null login=kakao:null name=Ada", "nothing_shared"},

		{"phone and name", "phone=1 name=Ada", "phone=1 name=Ada", "phone_name:C1"},
		{"phone without a name", "phone=1 born=1", "phone=1 born=1", "phone_unconfirmed"},
		{"a recycled phone", "phone=1 name=Ada", "phone=1 name=Bo born=1", "another_person"},
		{"phone, one differs and one agrees", "phone=1 name=Ada born=1", "phone=1 name=Bo born=1", "name_differs"},
		{"marked dormant", "phone=1 name=Ada dormant", "phone=1 name=Ada", "dormant_phone"},
		{"dormant, with the birth date", "phone=1 name=Ada born=1 dormant", "phone=1 name=Ada born=1", "phone_name_birth:C1"},
		{"unseen for a year", "phone=1 name=Ada seen=1366", "phone=1 name=Ada seen=1000", "dormant_phone"},
		{"unseen for less, in an old export", "phone=1 name=Ada seen=1364", "phone=1 name=Ada seen=1000", "phone_name:C1"},
		{"a future time is ignored", "phone=1 name=Ada seen=1", "phone=1 name=Ada seen=-9000", "phone_name:C1"},
		{"no time is not dormant", "phone=1 name=Ada", "phone=1 name=Ada seen=1", "phone_name:C1"},

		{"login alone", "login=naver:1 login=kakao:1", "login=kakao:1 unverified", "login:C1"},
		{"one subject at two providers", "login=naver:1 email=a", "login=kakao:1 email=a unverified", "only_unverified"},
		{"login, another person's name", "login=kakao:1 name=Ada born=1", "login=kakao:1 name=Bo born=2", "name_and_birth_differ"},
		{"person key alone", "key=k", "key=k", "person_key:C1"},
		{"a changed name", "key=k name=Ada born=1", "key=k name=Bo born=1", "person_key_despite_name:C1"},
		{"a mistyped birth date", "key=k name=Ada born=1", "key=k name=Ada born=2", "person_key_despite_birth:C1"},
		{"a changed name, unconfirmed", "key=k name=Ada", "key=k name=Bo", "name_differs"},
		{"person keys differ", "email=a key=k name=Ada born=1", "email=a key=j name=Ada born=1", "person_key_differs"},

		{"two candidates", "email=a phone=1 name=Ada", "email=a name=Ada; phone=1 name=Ada", "several_candidates"},
		{"a doubtful second candidate", "email=a phone=1 name=Ada", "email=a name=Ada; phone=1", "several_candidates"},
		{"a sibling by a vowel and a birth date", "email=a name=김민서 born=1", "email=a name=Minsu-Kim born=2", "another_person"},
		{"a freely spelt second candidate", "email=a phone=1 name=김민서", "email=a name=김민서; phone=1 name=Minsu-Kim", "several_candidates"},
		{"rivals", "email=a name=Ada; phone=1 name=Ada", "email=a phone=1 name=Ada", "rival_accounts rival_accounts"},
		{"withdrawn is nobody's rival", "email=a name=Ada withdrawn; email=a name=Ada", "email=a name=Ada", "withdrawn email_name:C1"},
		{"withdrawn on the current side", "email=a name=Ada", "email=a name=Ada withdrawn", "nothing_shared"},

		{"a legacy chain", "email=a into=L2; into=L3; name=Ada", "email=a name=Ada", "email_name:C1 email_name:C1 email_name:C1"},
		{"a current chain", "email=a phone=1 name=Ada", "email=a name=Ada into=C2; phone=1 into=C3; name=Ada", "email_name:C3"},
		{"the survivor withdrew", "email=a name=Ada into=L2; withdrawn", "email=a name=Ada", "withdrawn withdrawn"},
		{"the survivor is dormant", "phone=1 name=Ada into=L2; dormant", "phone=1 name=Ada", "dormant_phone dormant_phone"},
		{"a merged account contradicts", "email=a name=Ada into=L2; name=Bo", "email=a name=Ada", "name_differs name_differs"},
		{"the survivor is missing", "email=a name=Ada into=L9 active", "email=a name=Ada", "survivor_missing"},
		{"a survivor that names itself", "email=a name=Ada into=L1 active", "email=a name=Ada", "email_name:C1"},
		{"the same ID on both sides", "id=7 email=a name=Ada", "id=7 email=a name=Ada", "email_name:7"},

		{"a placeholder email", "email=a name=Ada" + times(9, "email=a"), "email=a name=Ada", "nothing_shared"},
		{"a placeholder on the current side", "phone=1 name=Ada", "phone=1 name=Ada" + times(9, "phone=1"), "nothing_shared"},
		{"a placeholder key contradicts nothing", "email=a key=x name=Ada" + times(9, "key=x"), "email=a key=k name=Ada", "email_name:C1"},
		{"a large family", "email=a name=Ada born=1" + times(8, "email=a name=Bo born=2"), "email=a name=Ada born=1", "email_name:C1"},
		{"one person's many accounts", "email=a name=Ada" + times(20, "email=a into=L1"), "email=a name=Ada", "email_name:C1"},
		{"a placeholder birth date", "email=a born=1; email=b name=Bo born=1" + times(8, "born=1"), "email=a born=1; email=b name=Bo born=2", "email_unconfirmed email_name:C2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := matchAll(c.legacy, c.current)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for v := range result.Verdicts(0, len(strings.Fields(c.want))) {
				got = append(got, strings.TrimSuffix(v.Reason.Code()+":"+string(v.Current), ":"))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %v, want %s", got, c.want)
			}
		})
	}
}

func TestADecisionNamesItsCandidatesAndRivals(t *testing.T) {
	result, err := matchAll("email=a into=L2; phone=1; phone=1", "email=a; phone=1")
	if err != nil {
		t.Fatal(err)
	}
	if d := result.Decision(0); d.Survivor != "L2" || !slices.Equal(d.Candidates, []ID{"C1", "C2"}) || !slices.Equal(d.Rivals, []ID{"L3"}) {
		t.Errorf("got %+v", d)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ legacy, current, want string }{
		{"id=a; id=b; id=a", "", "legacy=true line 3: the ID was already used on line 1"},
		{"", "id=a; id=a", "legacy=false line 2: the ID was already used on line 1"},
		{"into=L2; into=L3; into=L2", "", "loop"},
		{"active; into=L2", "", "legacy=true line 2: merged_into leads back"},
		{"active" + times(MaxMerged+1, "into=L1"), "", "line 1: over 1000 accounts"},
	} {
		_, err := matchAll(c.legacy, c.current)
		if fault, ok := errors.AsType[*Fault](err); !ok || !strings.Contains(fmt.Sprintf("legacy=%t %v", fault.Legacy, fault), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestBirthDatesAreJudgedAgainstTheirOwnYear(t *testing.T) {
	var calendar birthCalendar
	for day := range 365 {
		year, month, day := time.Date(1990, 1, 1+day, 0, 0, 0, 0, time.UTC).Date()
		for range 40 + day {
			calendar.add(dates.New(year, int(month), day))
		}
	}
	for range 300 {
		calendar.add(19900101)
	}
	if found := calendar.placeholders(); len(found) != 1 || found[0].Value() != "1990-01-01" {
		t.Errorf("got %v", found)
	}
}

func TestReasonCodesRoundTrip(t *testing.T) {
	for reason := range ReasonCount {
		if got, ok := ReasonByCode(reason.Code()); !ok || got != reason || reason.links() != (reason.Outcome() == Linked) {
			t.Errorf("reason %d has the code %q and the outcome %q", reason, reason.Code(), reason.Outcome())
		}
	}
}
