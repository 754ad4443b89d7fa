package contact

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/nyaruka/phonenumbers"
)

// A Phone is the digits of an E.164 number, country code first.
type Phone uint64

// String returns the number in E.164 form, or "" if it is unknown.
func (p Phone) String() string {
	if p == 0 {
		return ""
	}
	return "+" + strconv.FormatUint(uint64(p), 10)
}

// AsDialled writes an E.164 number as people do in its own country. Any other text stays as it is.
func AsDialled(text string) string {
	number, err := phonenumbers.Parse(text, "")
	if err != nil {
		return text
	}
	return phonenumbers.Format(number, phonenumbers.NATIONAL)
}

// DefaultRegion is where numbers without a country code are, unless the operator says otherwise.
const DefaultRegion = "KR"

// E.164 allows 15 digits. Fewer than 9 are a service number or a fragment, not a person's phone.
const minPhoneDigits, maxPhoneDigits = 9, 15

// A Region reads phone numbers as they are dialled in one country.
type Region struct {
	name      string
	home      *plan // nil if only the library can read this region's numbers
	countries *plans
}

// NewRegion returns the region with an ISO 3166 code, such as KR or US.
func NewRegion(code string) (*Region, error) {
	code = strings.ToUpper(code)
	countries, err := loadPlans()
	if err != nil {
		return nil, fmt.Errorf("load the phone number plans: %w", err)
	}
	country := phonenumbers.GetCountryCodeForRegion(code)
	if country == 0 {
		return nil, fmt.Errorf("%q is not a region: give a two-letter country code such as KR or US", code)
	}
	return &Region{name: code, home: countries[country], countries: countries}, nil
}

// ParsePhone reads a number in national or international form. One whose leading zero a spreadsheet
// dropped is the same number.
func (r *Region) ParsePhone(text string) Phone {
	text = strings.TrimSpace(text)
	if whole, ok := strings.CutSuffix(text, ".0"); ok && !strings.Contains(whole, ".") {
		text = whole // a column that was once read as floating point
	}
	if text == "" {
		return 0
	}
	if phone := r.parsePlain(text); phone != 0 {
		return phone
	}
	return r.parseByLibrary(text)
}

func (r *Region) parseByLibrary(text string) Phone {
	// The library would dial letters, and skip over the stars of a masked number.
	if strings.ContainsFunc(text, func(c rune) bool { return c == '*' || unicode.IsLetter(c) }) {
		return 0
	}
	number, err := phonenumbers.Parse(text, r.name)
	if err != nil || number.GetExtension() != "" || phonenumbers.IsPossibleNumberWithReason(number) != phonenumbers.IS_POSSIBLE {
		return 0
	}
	digits := phonenumbers.Format(number, phonenumbers.E164)[1:]
	phone, err := strconv.ParseUint(digits, 10, 64)
	if err != nil || number.GetNationalNumber() == 0 || len(digits) < minPhoneDigits || len(digits) > maxPhoneDigits {
		return 0
	}
	return Phone(phone)
}

var loadPlans = sync.OnceValues(plansFromMetadata)
