package contact

import (
	"strconv"

	"github.com/nyaruka/phonenumbers"
)

// The library takes microseconds for a number, several times what the rest of a row costs. So a
// number of a mobile's length, plainly written, is read here from the same metadata, and every other
// goes to the library. A test holds the two to the same answers.

// A plan is the part of a country's number plan that such numbers need.
type plan struct {
	countryCode    string
	nationalPrefix string
	mobileLengths  uint32 // bit n: a mobile number can have n digits
}

// plans are indexed by country code.
type plans [1000]*plan

func plansFromMetadata() (*plans, error) {
	collection, err := phonenumbers.MetadataCollection()
	if err != nil {
		return nil, err
	}
	var all plans
	for _, region := range collection.GetMetadata() {
		code := int(region.GetCountryCode())
		if region.GetId() != phonenumbers.GetRegionCodeForCountryCode(code) || region.GetNationalPrefixTransformRule() != "" {
			continue
		}
		lengths := region.GetMobile().GetPossibleLength()
		if len(lengths) == 0 { // The metadata omits what equals the general description.
			lengths = region.GetGeneralDesc().GetPossibleLength()
		}
		p := &plan{countryCode: strconv.Itoa(code), nationalPrefix: region.GetNationalPrefix()}
		for _, n := range lengths {
			if total := int(n) + len(p.countryCode); n > 0 && minPhoneDigits <= total && total <= maxPhoneDigits {
				p.mobileLengths |= 1 << n
			}
		}
		all[code] = p
	}
	return &all, nil
}

// parsePlain returns 0 for whatever it leaves to the library.
func (r *Region) parsePlain(text string) Phone {
	var space [maxPhoneDigits + 1]byte
	count := 0
	for i := range len(text) {
		switch c := text[i]; {
		case '0' <= c && c <= '9' && count < len(space):
			space[count] = c
			count++
		case c == '-', c == ' ', c == '.', c == '(', c == ')', c == '+' && i == 0:
		default:
			return 0
		}
	}
	digits := space[:count]
	if count < minPhoneDigits-1 {
		return 0
	}
	if text[0] == '+' {
		for code, n := 0, 0; n < 3 && digits[0] != '0'; n++ {
			if code = code*10 + int(digits[n]-'0'); r.countries[code] != nil {
				return r.countries[code].number(digits[n+1:])
			}
		}
		return 0
	}
	if r.home == nil {
		return 0
	}
	national, hasCode := cutDigits(digits, r.home.countryCode)
	if !hasCode {
		return r.home.number(digits)
	}
	if r.home.number(digits) != 0 {
		return 0 // The number reads both with and without a country code.
	}
	return r.home.number(national)
}

func (p *plan) number(digits []byte) Phone {
	digits, _ = cutDigits(digits, p.nationalPrefix)
	if p.mobileLengths>>len(digits)&1 == 0 || digits[0] == '0' {
		return 0
	}
	var phone Phone
	for i := range len(p.countryCode) {
		phone = phone*10 + Phone(p.countryCode[i]-'0')
	}
	for _, digit := range digits {
		phone = phone*10 + Phone(digit-'0')
	}
	return phone
}

func cutDigits(digits []byte, prefix string) ([]byte, bool) {
	for i := range len(prefix) {
		if i == len(digits) || digits[i] != prefix[i] {
			return digits, false
		}
	}
	return digits[len(prefix):], true
}
