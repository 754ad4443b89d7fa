package profile

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/wire"
)

// Edit returns the record after a change through the API. A nil record is one that is not stored yet.
func Edit(stored *Record, change account.ProfileChange, region *contact.Region) Record {
	var old Record
	if stored != nil {
		old = *stored
	}
	r, before := old, old.Profile()
	// Another spelling of the same contact is no change, and so stays verified.
	if change.Email != nil && old.Email != "" && contact.ParseEmail(*change.Email) == old.Email {
		before.Email = *change.Email
	}
	if change.Phone != nil {
		if r.Phone = region.ParsePhone(*change.Phone); r.Phone != 0 && r.Phone == old.Phone {
			before.Phone = *change.Phone
		}
	}
	p := before.With(change)
	r.Email, r.EmailVerified, r.PhoneVerified = contact.ParseEmail(p.Email), p.EmailVerified, p.PhoneVerified
	r.Name, r.PersonKey = p.Name, contact.ParsePersonKey(p.PersonKey)
	r.Birth, _ = dates.Parse(p.BirthDate, dates.YearFirst) // An unreadable date is unknown.
	r.Written = Written{
		unless(p.Email, string(r.Email)), unless(p.Phone, r.Phone.String()),
		unless(p.BirthDate, r.Birth.String()), unless(p.PersonKey, string(r.PersonKey)),
	}
	if r.remember(&old); !r.Edited && !r.Equal(&old) {
		if r.Edited = true; stored != nil {
			r.Exported = string(old.Encode(nil))
		}
	}
	return r
}

func unless(written, normal string) string {
	if written == normal {
		return ""
	}
	return written
}

// Fields is a set of the fields that an export may have a column for.
type Fields uint16

// The fields. A contact's verified flag goes with it.
const (
	Email Fields = 1 << iota
	Phone
	Name
	Birth
	PersonKey
	Logins
	LastSeen
	Status
	MergedInto
	Password
	// EmailFlag and PhoneFlag are the verified flags, which may also come alone.
	EmailFlag
	PhoneFlag
	// Withdrawal says that the row states whether the account is withdrawn. A blank does not.
	Withdrawal

	evidence = Email | Phone | Name | Birth | PersonKey | Logins
)

// Import returns the stored record after a row of an export, which has only some fields.
//
// An export is a copy from some time ago, and the API is told of changes as they happen. So where the
// API has edited a record, a row changes only what differs from the export before it; if there was
// none, it only fills in blanks.
func Import(stored, row *Record, has Fields) Record {
	r, last := *stored, *stored
	if r.Edited {
		last = Decode(wire.Reader(r.Exported))
	}
	row, has = withContacts(*row, has, &last)
	if stored.Status == match.Withdrawn && has&Withdrawal == 0 {
		has &^= Status
	}
	if r.Edited {
		news := has & differences(&last, row)
		if r.Exported == "" {
			news &^= differences(stored, &Record{})
		}
		same := has &^ differences(stored, row)
		if same&Email != 0 && row.EmailVerified != last.EmailVerified {
			news |= Email
		}
		if same&Phone != 0 && row.PhoneVerified != last.PhoneVerified {
			news |= Phone
		}
		last.take(row, has)
		has, r.Exported = news, string(last.Encode(nil))
	}
	r.take(row, has)
	r.remember(stored)
	if stored.Status == match.Withdrawn && evidence&differences(stored, &r)&differences(&r, &Record{}) != 0 {
		r.Reissued = true
	}
	return r
}

// withContacts gives a flag that comes alone the contact that it speaks of: the last one exported.
func withContacts(row Record, has Fields, last *Record) (*Record, Fields) {
	if has&(Email|EmailFlag) == EmailFlag {
		row.Email, row.Written.Email, has = last.Email, last.Written.Email, has|Email
	}
	if has&(Phone|PhoneFlag) == PhoneFlag {
		row.Phone, row.Written.Phone, has = last.Phone, last.Written.Phone, has|Phone
	}
	row.DropBareFlags()
	return &row, has
}

// DropBareFlags clears the verified flags that have no contact.
func (r *Record) DropBareFlags() {
	r.EmailVerified, r.PhoneVerified = r.EmailVerified && r.Email != "", r.PhoneVerified && r.Phone != 0
}

func differences(a, b *Record) (differing Fields) {
	for i, equal := range [...]bool{
		a.Email == b.Email, a.Phone == b.Phone, a.Name == b.Name, a.Birth == b.Birth, a.PersonKey == b.PersonKey,
		slices.Equal(a.Logins, b.Logins), a.LastSeen.Equal(b.LastSeen), a.Status == b.Status, a.MergedInto == b.MergedInto,
		a.Password == b.Password,
	} {
		if !equal {
			differing |= 1 << i
		}
	}
	return differing
}

func (r *Record) take(from *Record, fields Fields) {
	if fields&Email != 0 {
		r.Email, r.EmailVerified, r.Written.Email = from.Email, from.EmailVerified, from.Written.Email
	}
	if fields&Phone != 0 {
		r.Phone, r.PhoneVerified, r.Written.Phone = from.Phone, from.PhoneVerified, from.Written.Phone
	}
	if fields&Name != 0 {
		r.Name = from.Name
	}
	if fields&Birth != 0 {
		r.Birth, r.Written.Birth = from.Birth, from.Written.Birth
	}
	if fields&PersonKey != 0 {
		r.PersonKey, r.Written.PersonKey = from.PersonKey, from.Written.PersonKey
	}
	if fields&Logins != 0 {
		r.Logins = slices.Clone(from.Logins)
	}
	if fields&LastSeen != 0 {
		r.LastSeen = from.LastSeen
	}
	if fields&Status != 0 {
		r.Status = from.Status
	}
	if fields&MergedInto != 0 {
		r.MergedInto = from.MergedInto
	}
	if fields&Password != 0 {
		r.Password = from.Password
	}
}
