// Package profile is the personal data of one account, legacy or current, as it is sealed, and the
// rules by which exports and the API change it.
package profile

import (
	"cmp"
	"time"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/names"
	"github.com/onefold/onefold/internal/rules/password"
	"github.com/onefold/onefold/internal/rules/wire"
)

// A Record is an account as the linking rules see it, with what they need of its past. A current
// account's has no ID: its row says that.
type Record struct {
	match.Account
	Written Written
	// Password is a legacy account's, for claims alone.
	Password password.Hash `json:"-"`
	// FormerName and FormerBirth are the first that were known, once they have been changed.
	FormerName  string
	FormerBirth dates.Date
	// Reissued says that the account got new evidence after its withdrawal, so its ID may be another person's now.
	Reissued bool
	// Edited says that the API has changed the record. Exported then holds the account as exports
	// last had it, encoded, so that a later export changes only what is new in it.
	Edited   bool
	Exported string
}

// Written holds the values that were given in another form than the one that is compared.
type Written struct{ Email, Phone, Birth, PersonKey string }

// Profile returns the record as the API shows it.
func (r *Record) Profile() account.Profile {
	return account.Profile{
		Email: cmp.Or(r.Written.Email, string(r.Email)), EmailVerified: r.EmailVerified,
		Phone: cmp.Or(r.Written.Phone, r.Phone.String()), PhoneVerified: r.PhoneVerified,
		Name: r.Name, BirthDate: cmp.Or(r.Written.Birth, r.Birth.String()), PersonKey: cmp.Or(r.Written.PersonKey, string(r.PersonKey)),
	}
}

// Renamed reports whether the name or birth date has been changed.
func (r *Record) Renamed() bool { return r.FormerName != "" || r.FormerBirth != 0 }

// Former returns the account with the name and birth date that it had at first.
func (r *Record) Former() match.Account {
	former := r.Account
	former.Name, former.Birth = cmp.Or(r.FormerName, r.Name), cmp.Or(r.FormerBirth, r.Birth)
	return former
}

// remember keeps the first name and birth date through every later change. Filling in an unknown
// one is no change: it could as well have been given at the start.
func (r *Record) remember(old *Record) {
	if r.FormerName == "" && r.Name != old.Name && names.Compare(old.Name, old.Name) == names.Agree {
		r.FormerName = old.Name
	}
	if r.FormerBirth == 0 && r.Birth != old.Birth {
		r.FormerBirth = old.Birth
	}
}

// Encode appends the record to w. Equal records give equal bytes.
func (r *Record) Encode(w wire.Writer) wire.Writer {
	var lastSeen int64
	if !r.LastSeen.IsZero() {
		lastSeen = r.LastSeen.Unix()
	}
	w = w.Text(string(r.ID)).Text(string(r.MergedInto)).Number(int64(r.Status)).
		Text(string(r.Email)).Flag(r.EmailVerified).Number(int64(r.Phone)).Flag(r.PhoneVerified).
		Text(string(r.PersonKey)).Text(r.Name).Number(int64(r.Birth)).Number(lastSeen).Number(int64(len(r.Logins)))
	for _, login := range r.Logins {
		w = w.Text(string(login))
	}
	return w.Text(r.Written.Email).Text(r.Written.Phone).Text(r.Written.Birth).Text(r.Written.PersonKey).
		Text(r.FormerName).Number(int64(r.FormerBirth)).Flag(r.Edited).Text(r.Exported).Flag(r.Reissued).Text(string(r.Password))
}

// Decode reverses Encode.
func Decode(in wire.Reader) (r Record) {
	r.ID, r.MergedInto, r.Status = match.ID(in.Text()), match.ID(in.Text()), match.Status(in.Number())
	r.Email, r.EmailVerified = contact.Email(in.Text()), in.Flag()
	r.Phone, r.PhoneVerified = contact.Phone(in.Number()), in.Flag()
	r.PersonKey, r.Name, r.Birth = contact.PersonKey(in.Text()), in.Text(), dates.Date(in.Number())
	if lastSeen := in.Number(); lastSeen != 0 {
		r.LastSeen = time.Unix(lastSeen, 0).UTC()
	}
	for range in.Count() {
		r.Logins = append(r.Logins, contact.Login(in.Text()))
	}
	r.Written = Written{in.Text(), in.Text(), in.Text(), in.Text()}
	r.FormerName, r.FormerBirth, r.Edited, r.Exported = in.Text(), dates.Date(in.Number()), in.Flag(), in.Text()
	r.Reissued, r.Password = in.Flag(), password.Hash(in.Text())
	return r
}

// Equal reports whether two records would be stored alike.
func (r *Record) Equal(other *Record) bool {
	var first, second [256]byte
	return string(r.Encode(first[:0])) == string(other.Encode(second[:0]))
}
