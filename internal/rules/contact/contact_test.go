package contact

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nyaruka/phonenumbers"
)

func TestParseEmail(t *testing.T) {
	for text, want := range map[string]Email{
		" Ada.L+shop@Mail.Example ": "ada.l+shop@mail.example",
		"A@b":                       "a@b",
		"\u212Aim@mail.example":     "\u212Aim@mail.example", // the Kelvin sign is not a k
		"mıke@mail.example":         "mıke@mail.example",
		"null":                      "", "@mail.example": "", "ada@": "", "ad***@mail.example": "", "a@b.example c@d.example": "",
	} {
		if got := ParseEmail(text); got != want {
			t.Errorf("ParseEmail(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLoginsAndPersonKeys(t *testing.T) {
	for text, want := range map[string]Login{
		"Kakao:AbC": "kakao:AbC", "google-oauth2:7": "google:7", "google.com:7": "google:7", "naver:a:b": "naver:a:b",
		"kakao:": "", "kakao:null": "", "kakao:0": "", ":7": "", "7": "", "kakao:1.2E+18": "",
	} {
		if got := ParseLogin(text); got != want {
			t.Errorf("ParseLogin(%q) = %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]PersonKey{" aB+c== ": "aB+c==", "NULL": "", `\N`: "", "000000": "", "ab****": "", "1.23457E+15": ""} {
		if got := ParsePersonKey(text); got != want {
			t.Errorf("ParsePersonKey(%q) = %q, want %q", text, got, want)
		}
	}
}

func region(t testing.TB, code string) *Region {
	t.Helper()
	r, err := NewRegion(code)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestParsePhone(t *testing.T) {
	for _, c := range []struct {
		region, want string
		spellings    []string
	}{
		{"KR", "+821023456789", []string{
			"010-2345-6789", "01023456789", "1023456789", "1023456789.0", "010.2345.6789", "+82 010 2345 6789",
			"+82 (0)10-2345-6789", "821023456789", "０１０－２３４５－６７８９", "001 82 10 2345 6789",
		}},
		{"KR", "+8227123456", []string{"02-712-3456"}},
		{"KR", "+12125550123", []string{"+1 (212) 555-0123"}},
		{"us", "+12125550123", []string{"(212) 555-0123", "1-212-555-0123", "011 1 212 555 0123"}},
		{"IT", "+390612345678", []string{"06 1234 5678"}},
		{"KR", "", []string{"", "0", "1234", "010-****-6789", "1.02346E+09", "none", "000-0000-0000", "02-712-3456 #12", "+999123456789"}},
	} {
		for _, text := range c.spellings {
			if got := region(t, c.region).ParsePhone(text).String(); got != c.want {
				t.Errorf("in %s, %q is %q, want %q", c.region, text, got, c.want)
			}
		}
	}
	if _, err := NewRegion("Korea"); err == nil {
		t.Error("Korea is accepted as a region code")
	}
}

func TestTheFastPathAgreesWithTheLibraryOnEveryRegionsMobiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for code := range phonenumbers.GetSupportedRegions() {
		example := phonenumbers.GetExampleNumberForType(code, phonenumbers.MOBILE)
		if example == nil {
			continue
		}
		national := phonenumbers.Format(example, phonenumbers.NATIONAL)
		international := phonenumbers.Format(example, phonenumbers.INTERNATIONAL)
		for _, text := range []string{national, strings.TrimLeft(national, "0"), international, international[1:]} {
			checkFastPath(t, region(t, code), fmt.Sprintf("%s%02d", text[:len(text)-2], random.IntN(100)))
		}
	}
}

// The two may differ on a number that no one can have, or where the fast path finds a real mobile.
func checkFastPath(t *testing.T, r *Region, text string) {
	t.Helper()
	fast, slow := r.parsePlain(text), r.parseByLibrary(text)
	if fast == 0 || fast == slow {
		return
	}
	if typeOf(slow) != phonenumbers.UNKNOWN && typeOf(fast) != phonenumbers.MOBILE {
		t.Errorf("in %s, %q is %v, but the library reads %v", r.name, text, fast, slow)
	}
}

func typeOf(phone Phone) phonenumbers.PhoneNumberType {
	number, err := phonenumbers.Parse(phone.String(), "")
	if err != nil {
		return phonenumbers.UNKNOWN
	}
	return phonenumbers.GetNumberType(number)
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"010-2345-6789", "+82 010 2345 6789", "821023456789", "Ada@Mail.example", "kakao:7"} {
		f.Add(seed)
	}
	korea := region(f, "KR")
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.HasPrefix(text, "+") || strings.HasPrefix(text, "+82") {
			checkFastPath(t, korea, text)
		}
		korea.ParsePhone(text)
		email := ParseEmail(text)
		if ParseEmail(string(email)) != email || strings.ContainsAny(string(email), " \t\nABCDEFGHIJKLMNOPQRSTUVWXYZ") {
			t.Errorf("ParseEmail(%q) = %q, which is not in normal form", text, email)
		}
		if login := ParseLogin(text); ParseLogin(string(login)) != login {
			t.Errorf("ParseLogin(%q) = %q, which is not in normal form", text, login)
		}
	})
}
