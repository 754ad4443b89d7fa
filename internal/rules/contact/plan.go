package contact

import (
	"strconv"
	"strings"

	"github.com/nyaruka/phonenumbers"
)

// The library takes microseconds for a number, several times what the rest of a row costs. So a
// number of a mobile's length, plainly written, is read here from the same metadata, and every other
// goes to the library. A test holds the two to the same answers.

// A plan is the part of a country's number plan that such numbers need.
type plan struct {
	countryCode    digits
	nationalPrefix digits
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
		p := &plan{countryCode: digitsOf(strconv.Itoa(code)), nationalPrefix: digitsOf(region.GetNationalPrefix())}
		for _, n := range lengths {
			if total := int(n) + p.countryCode.count; n > 0 && minPhoneDigits <= total && total <= maxPhoneDigits {
				p.mobileLengths |= 1 << n
			}
		}
		all[code] = p
	}
	return &all, nil
}

// parsePlain returns 0 for whatever it leaves to the library.
func (r *Region) parsePlain(text string) Phone {
	text, international := strings.CutPrefix(text, "+")
	dialled := digitsOf(text)
	if dialled.count < minPhoneDigits-1 {
		return 0
	}
	if international {
		opening := dialled.value / tens[dialled.count-3]
		for _, code := range [...]uint64{opening / 100, opening / 10, opening} {
			if p := r.countries[code]; p != nil && opening >= 100 {
				national, _ := dialled.cut(p.countryCode)
				return p.number(national)
			}
		}
		return 0
	}
	if r.home == nil {
		return 0
	}
	national, hasCode := dialled.cut(r.home.countryCode)
	if !hasCode {
		return r.home.number(dialled)
	}
	if r.home.number(dialled) != 0 {
		return 0 // The number reads both with and without a country code.
	}
	return r.home.number(national)
}

func (p *plan) number(d digits) Phone {
	d, _ = d.cut(p.nationalPrefix)
	if p.mobileLengths>>d.count&1 == 0 || d.value < tens[d.count-1] { // or it opens with a zero
		return 0
	}
	return Phone(p.countryCode.value*tens[d.count] + d.value)
}

// digits are a number that keeps its leading zeros.
type digits struct {
	value uint64
	count int
}

var tens = [maxPhoneDigits + 2]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16}

// digitsOf returns none if text holds too many, or anything but digits and the usual separators.
func digitsOf(text string) (d digits) {
	for i := range len(text) {
		switch c := text[i]; {
		case c-'0' <= 9:
			d.value, d.count = d.value*10+uint64(c-'0'), d.count+1
		case c != '-' && c != ' ' && c != '.' && c != '(' && c != ')':
			return digits{}
		}
	}
	if d.count >= len(tens) {
		return digits{}
	}
	return d
}

// cut takes off a prefix, and reports whether it was there.
func (d digits) cut(prefix digits) (digits, bool) {
	if count := d.count - prefix.count; count >= 0 {
		if rest := d.value - prefix.value*tens[count]; rest < tens[count] {
			return digits{rest, count}, true
		}
	}
	return d, false
}
