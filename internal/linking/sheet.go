package linking

import (
	"cmp"
	"context"
	"iter"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/profile"
	"github.com/onefold/onefold/internal/vault"
)

// A sheet is an export of accounts in memory. A row's key is its ID, or on the legacy side its hash.
type sheet struct {
	sorted
	side   link.System
	report FileReport
	pages  []*sheetPage
	// withPassword is one of the accounts that have a password, if any has.
	withPassword link.Legacy
	// digest is the sum of the rows' hashes, and so the same in any order.
	digest uint64
	// identifiers counts the rows', so that their index never has to grow.
	identifiers int
	// fates and holdings are filled in as the sheet is compared with what is stored.
	fates    []fate
	holdings []holding
}

// A sheetPage is a match.Page with what an import needs beyond it.
type sheetPage struct {
	*match.Page
	firstRow int
	hashes   string
	has      []profile.Fields
	// emails has those that were written in another form than the one that is compared.
	emails       map[uint32]string
	passwords    passwords
	withPassword link.Legacy
	digest       uint64
	identifiers  int
}

func readSheet(ctx context.Context, file *side, system link.System, keys *vault.Vault) (*sheet, error) {
	s := &sheet{side: system}
	s.keyAt = func(p place) string {
		if system == link.CurrentSide {
			return string(s.pages[p.page].ID(int(p.at)))
		}
		return s.pages[p.page].hashes[p.at*link.HashLength:][:link.HashLength]
	}
	err := export.ReadAccounts(ctx, file.Accounts, func(accounts iter.Seq[*export.Account]) (*sheetPage, error) {
		return packPage(accounts, system, newHashes(keys)), nil
	}, func(page *sheetPage) error {
		page.firstRow, file.accounts = file.accounts, file.accounts+page.Len()
		s.withPassword = cmp.Or(s.withPassword, page.withPassword)
		s.pages, s.digest, s.identifiers = append(s.pages, page), s.digest+page.digest, s.identifiers+page.identifiers
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.report, s.places, s.fates = file.report(), make([]place, 0, file.accounts), make([]fate, file.accounts)
	for number, page := range s.pages {
		for at := range page.Len() {
			p := place{page: uint32(number), at: uint32(at)}
			p.head = headOf(s.keyAt(p))
			s.places = append(s.places, p)
		}
	}
	s.sort()
	return s, nil
}

func packPage(accounts iter.Seq[*export.Account], system link.System, hash hashes) *sheetPage {
	page, packer := &sheetPage{emails: map[uint32]string{}}, match.NewPacker()
	var hashes, encoded []byte
	for a := range accounts {
		packer.Add(&a.Account)
		if written := a.Row.Get(export.Email); a.Email != "" && written != string(a.Email) {
			page.emails[uint32(len(page.has))] = strings.Clone(written)
		}
		for range link.IdentifiersOf(&a.Account) {
			page.identifiers++
		}
		page.passwords.add(len(page.has), a.Password)
		has := fieldsOf(a)
		page.has = append(page.has, has)
		encoded = (&profile.Record{Account: a.Account, Password: a.Password}).Encode(encoded[:0]).Number(int64(has))
		page.digest += xxhash.Sum64(encoded)
		if system != link.CurrentSide {
			if hashes = hash.appendLegacy(hashes, system, a.ID); page.withPassword == "" && a.Password != "" {
				page.withPassword = link.Legacy(hashes[len(hashes)-link.HashLength:])
			}
		}
	}
	page.Page, page.hashes = packer.Page(), string(hashes)
	return page
}

// fieldsOf says which fields a row has a column for. The others keep what is stored.
func fieldsOf(a *export.Account) (has profile.Fields) {
	if len(a.Logins) > 0 {
		has = profile.Logins
	}
	if !contact.IsBlank(a.Row.Get(export.Status)) || !contact.IsBlank(a.Row.Get(export.Withdrawn)) {
		has |= profile.Withdrawal
	}
	for _, column := range columnFields {
		if a.Row.Has(column.column) {
			has |= column.field
		}
	}
	return has
}

var columnFields = [...]struct {
	column export.Field
	field  profile.Fields
}{
	{export.Email, profile.Email}, {export.Phone, profile.Phone}, {export.BirthDate, profile.Birth},
	{export.Name, profile.Name}, {export.GivenName, profile.Name}, {export.FamilyName, profile.Name}, {export.DisplayName, profile.Name},
	{export.PersonKey, profile.PersonKey}, {export.Login, profile.Logins}, {export.LastSeenAt, profile.LastSeen},
	{export.Status, profile.Status}, {export.Withdrawn, profile.Status}, {export.Dormant, profile.Status}, {export.Enabled, profile.Status},
	{export.MergedInto, profile.MergedInto}, {export.EmailVerified, profile.EmailFlag}, {export.PhoneVerified, profile.PhoneFlag},
	{export.Password, profile.Password},
}

// record returns a row as it would be stored if it were new.
func (s *sheet) record(row int) profile.Record {
	record := s.unpack(row)
	record.DropBareFlags()
	return record
}

func (s *sheet) unpack(row int) (record profile.Record) {
	p := s.places[row]
	s.pages[p.page].Unpack(int(p.at), &record.Account)
	record.Password = s.pages[p.page].passwords.at(int(p.at))
	if record.Written.Email = s.pages[p.page].emails[p.at]; s.side == link.CurrentSide {
		record.ID = ""
	}
	return record
}

// over returns what a row makes of the stored record, which may be nil.
func (s *sheet) over(stored *profile.Record, row int) *profile.Record {
	if stored == nil {
		return new(s.record(row))
	}
	p := s.places[row]
	return new(profile.Import(stored, new(s.unpack(row)), s.pages[p.page].has[p.at]))
}

// inFile returns a row's number in the file, which is how a match.Result names it.
func (s *sheet) inFile(row int) int {
	p := s.places[row]
	return s.pages[p.page].firstRow + int(p.at)
}

func (s *sheet) matchPages() []*match.Page {
	return convert(s.pages, func(p *sheetPage) *match.Page { return p.Page })
}
