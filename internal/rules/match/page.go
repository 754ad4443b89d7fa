package match

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
)

// A Page is a run of accounts, packed without pointers so that tens of millions fit in memory and
// cost the garbage collector nothing. Pages can be packed on all cores at once.
type Page struct {
	body
	keys partitionedKeys
}

type body struct {
	records string
	offsets []uint32 // where each record starts, then where the last ends
}

// A record is these little-endian numbers, then the ID, merged-into ID, email, name, person key and
// each login, every one after its length.
const (
	flagsAt    = 0 // 1 byte: the status, and the two flags below
	birthAt    = 1
	lastSeenAt = 5 // Unix seconds
	lineAt     = 9
	phoneAt    = 13 // 8 bytes
	textsAt    = 21

	statusMask, emailVerified, phoneVerified = 3, 4, 8

	longText = math.MaxUint8 // a length byte that says four more follow
)

// Len returns the number of accounts in the page.
func (p *Page) Len() int { return len(p.offsets) - 1 }

// A Packer packs accounts into one page, of at most 16 million.
type Packer struct {
	records []byte
	offsets []uint32
	keys    []pageKey
}

var packers = sync.Pool{New: func() any { return new(Packer) }}

// NewPacker returns an empty packer.
func NewPacker() *Packer { return packers.Get().(*Packer) }

// Add copies an account into the page.
func (p *Packer) Add(a *Account) {
	p.keys = appendKeys(p.keys, a, len(p.offsets))
	p.offsets = append(p.offsets, uint32(len(p.records)))

	flags := byte(a.Status)
	if a.EmailVerified {
		flags |= emailVerified
	}
	if a.PhoneVerified {
		flags |= phoneVerified
	}
	r := append(p.records, make([]byte, textsAt)...)
	numbers := (*[textsAt]byte)(r[len(p.records):])
	numbers[flagsAt] = flags
	binary.LittleEndian.PutUint32(numbers[birthAt:], uint32(a.Birth))
	binary.LittleEndian.PutUint32(numbers[lastSeenAt:], packTime(a.LastSeen))
	binary.LittleEndian.PutUint32(numbers[lineAt:], uint32(a.Line))
	binary.LittleEndian.PutUint64(numbers[phoneAt:], uint64(a.Phone))
	r = appendText(r, string(a.ID))
	r = appendText(r, string(a.MergedInto))
	r = appendText(r, string(a.Email))
	r = appendText(r, a.Name)
	r = appendText(r, string(a.PersonKey))
	for _, login := range a.Logins {
		r = appendText(r, string(login))
	}
	p.records = r
}

// Page returns the accounts that were added. The packer must not be used again.
func (p *Packer) Page() *Page {
	p.offsets = append(p.offsets, uint32(len(p.records)))
	page := &Page{body{string(p.records), slices.Clone(p.offsets)}, partition(p.keys)}
	p.records, p.offsets, p.keys = p.records[:0], p.offsets[:0], p.keys[:0]
	packers.Put(p)
	return page
}

func packTime(t time.Time) uint32 { return uint32(min(max(t.Unix(), 0), math.MaxUint32)) }

func appendText(r []byte, text string) []byte {
	if len(text) < longText {
		return append(append(r, byte(len(text))), text...)
	}
	return append(binary.LittleEndian.AppendUint32(append(r, longText), uint32(len(text))), text...)
}

// A record is one packed account.
type record string

func (b *body) record(i int) record { return record(b.records[b.offsets[i]:b.offsets[i+1]]) }

func (r record) number(at int) uint32 { return binary.LittleEndian.Uint32([]byte(r[at : at+4])) }
func (r record) status() Status       { return Status(r[flagsAt] & statusMask) }
func (r record) birth() dates.Date    { return dates.Date(r.number(birthAt)) }
func (r record) line() int            { return int(r.number(lineAt)) }

func (r record) lastSeen() time.Time {
	if seconds := r.number(lastSeenAt); seconds != 0 {
		return time.Unix(int64(seconds), 0).UTC()
	}
	return time.Time{}
}

func (r record) ids() (id, mergedInto ID) {
	id, rest := cutText[ID](r[textsAt:])
	mergedInto, _ = cutText[ID](rest)
	return id, mergedInto
}

func cutText[T ~string](r record) (T, record) {
	start, size := 1, int(r[0])
	if size == longText {
		start, size = 5, int(r.number(1))
	}
	return T(r[start : start+size]), r[start+size:]
}

// unpack overwrites a, and reuses its list of logins.
func (r record) unpack(a *Account) {
	a.Status, a.Birth, a.LastSeen, a.Line = r.status(), r.birth(), r.lastSeen(), r.line()
	a.EmailVerified, a.PhoneVerified = r[flagsAt]&emailVerified != 0, r[flagsAt]&phoneVerified != 0
	a.Phone = contact.Phone(r.number(phoneAt)) | contact.Phone(r.number(phoneAt+4))<<32
	a.ID, r = cutText[ID](r[textsAt:])
	a.MergedInto, r = cutText[ID](r)
	a.Email, r = cutText[contact.Email](r)
	a.Name, r = cutText[string](r)
	a.PersonKey, r = cutText[contact.PersonKey](r)
	for a.Logins = a.Logins[:0]; r != ""; {
		var login contact.Login
		login, r = cutText[contact.Login](r)
		a.Logins = append(a.Logins, login)
	}
}
