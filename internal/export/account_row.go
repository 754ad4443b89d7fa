package export

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/match"
)

func (f *Accounts) parse(r *Row, a *Account) (err error) {
	*a = Account{Row: r}
	a.Line, a.Name = r.Line, nameOf(r)
	id, err := r.ID(AccountID)
	if err != nil {
		return err
	}
	if a.ID, a.MergedInto = match.ID(id), match.ID(r.Get(MergedInto)); contact.IsBlank(string(a.MergedInto)) {
		a.MergedInto = ""
	}
	if a.Status, err = statusOf(r); err != nil {
		return err
	}

	a.Email = known(f, r, Email, contact.ParseEmail)
	a.Phone = known(f, r, Phone, f.parsePhone)
	a.PersonKey = known(f, r, PersonKey, contact.ParsePersonKey)
	a.Logins = f.logins(r)
	if f.options.Passwords {
		a.Password = f.passwordOf(r)
	}
	if a.Birth, err = f.births.Date(r); f.isFatal(BirthDate, err) {
		return err
	}
	// Dormancy takes a year, so the time zone does not matter.
	if a.LastSeen, err = f.lastSeen.Time(r, time.UTC); f.isFatal(LastSeenAt, err) {
		return err
	}
	if !f.options.Current {
		return nil
	}
	if a.EmailVerified, err = f.verified(r, a.Email != "", Email, EmailVerified, f.emailFlag); err != nil {
		return err
	}
	a.PhoneVerified, err = f.verified(r, a.Phone != 0, Phone, PhoneVerified, f.phoneFlag)
	return err
}

// known parses a field, and counts the value if that fails.
func known[T comparable](f *Accounts, r *Row, field Field, parse func(string) T) (value T) {
	if text := r.Get(field); !contact.IsBlank(text) {
		var unknown T
		if value = parse(text); value == unknown {
			f.unreadable[field].Add(1)
		}
	}
	return value
}

// isFatal counts an unreadable date, which is merely unknown.
func (f *Accounts) isFatal(field Field, err error) bool {
	if errors.Is(err, dates.ErrUnreadable) {
		f.unreadable[field].Add(1)
		return false
	}
	return err != nil
}

func (f *Accounts) parsePhone(text string) contact.Phone {
	if f.phonesLackPlus && !strings.ContainsAny(text[:1], "+0(") {
		if phone := f.options.Region.ParsePhone("+" + text); phone != 0 {
			return phone
		}
	}
	return f.options.Region.ParsePhone(text)
}

// verified never guesses: whoever registers a stranger's address must not get the stranger's orders.
func (f *Accounts) verified(r *Row, hasContact bool, field, flag Field, fileHasFlag bool) (bool, error) {
	assumed := f.options.AssumeVerified && !fileHasFlag
	switch {
	case assumed && r.Has(flag):
		return false, r.Invalid(flag, "the file does say what is verified, from here on: leave out --assume-verified")
	case r.Has(flag) && !r.Has(field): // a delta of flags
		return r.Flag(flag)
	case assumed || !hasContact:
		return hasContact, nil
	case f.emailFlag || f.phoneFlag || r.Has(flag):
		return r.Flag(flag)
	}
	return false, invalidAt(f.path, r.Line, "no column says whether emails and phones are verified, and anyone can register an unverified one: "+
		"name the column with --map %s=COLUMN or, if this system verifies them all, give --assume-verified", accountSchema[flag].Name)
}

// nameOf prefers a whole name to its parts, and those to a display name, which may be a nickname.
func nameOf(r *Row) string {
	part := func(field Field) string {
		if text := r.Get(field); !contact.IsBlank(text) && strings.IndexByte(text, '@') < 0 {
			return text
		}
		return ""
	}
	if name := part(Name); name != "" {
		return name
	}
	given, family := part(GivenName), part(FamilyName)
	if given != "" && family != "" {
		return given + " " + family
	}
	// Relatives share a family name, so alone it confirms nothing. Some put their whole name there.
	if whole := strings.Contains(family, " ") || len(family) >= len("김민수") && opensHangul(family[0]); !whole {
		family = ""
	}
	return cmp.Or(given, family, part(DisplayName))
}
