package export

import (
	"context"
	"iter"
	"sync/atomic"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/password"
)

// AccountOptions say how to read an export of accounts.
type AccountOptions struct {
	Options
	Region *contact.Region // required
	// Current marks the side on which only verified emails and phones count.
	Current bool
	// AssumeVerified counts as verified the emails, or phones, for which the file has no flag.
	AssumeVerified bool
	// Passwords asks for the password hashes.
	Passwords bool
}

// An Account is a row of an export: as the rules see it, and through Row as it was written.
type Account struct {
	match.Account
	Password password.Hash
	Row      *Row
}

// Accounts is an open export of accounts.
type Accounts struct {
	*File
	options              AccountOptions
	births, lastSeen     DateColumn
	emailFlag, phoneFlag bool // the first rows have one
	phonesLackPlus       bool
	unreadable           [firstProvider]atomic.Int64
}

// OpenAccounts opens an export of accounts.
func OpenAccounts(path string, options AccountOptions) (*Accounts, error) {
	file, err := Open(path, accountSchema, options.withPasswords())
	if err != nil {
		return nil, err
	}
	f := &Accounts{
		File: file, options: options,
		births: file.DateColumn(BirthDate), lastSeen: file.DateColumn(LastSeenAt),
		emailFlag: file.Has(EmailVerified), phoneFlag: file.Has(PhoneVerified),
	}
	for _, b := range file.Bindings() {
		if isCognitoColumn(b.Column) && options.DateOrder == 0 {
			f.births.orders = dates.MonthFirst
		}
		f.phonesLackPlus = f.phonesLackPlus || b.Column == "phone_confirmed_at" // Supabase
	}
	return f, nil
}

// ReadAccounts is Read for accounts. An Account is valid during its turn of the loop; a copy of
// its match.Account stays valid.
func ReadAccounts[T any](ctx context.Context, f *Accounts, work func(iter.Seq[*Account]) (T, error), collect func(T) error) error {
	return readAs(ctx, f.File, f.parse, work, collect)
}

// Unreadable says how many values of each field were not blank, yet could not be read.
func (f *Accounts) Unreadable() (counts []FieldCount) {
	for field := range f.unreadable {
		if n := f.unreadable[field].Load(); n > 0 {
			counts = append(counts, FieldCount{accountSchema[field].Name, int(n)})
		}
	}
	return counts
}

// A FieldCount is a number of values of one field.
type FieldCount struct {
	Field string
	Count int
}

// Unflagged names the contacts that will match nothing, because no column says they are verified.
func (f *Accounts) Unflagged() (fields []string) {
	for _, pair := range [][2]Field{{Email, EmailVerified}, {Phone, PhoneVerified}} {
		if f.options.Current && !f.options.AssumeVerified && f.Has(pair[0]) && !f.Has(pair[1]) {
			fields = append(fields, accountSchema[pair[0]].Name)
		}
	}
	return fields
}
