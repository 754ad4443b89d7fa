package match

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/names"
)

// A person is the accounts that one side has merged into one, the survivor first.
type person []Account

// A finding is how a field compares between two people. It can both agree and differ, as with merged
// accounts: then it contradicts a link, but does not show another person.
type finding uint8

const (
	unknown finding = 0
	agrees  finding = 1
	differs finding = 2
	// doubtful qualifies a name that differs only in a way that a free spelling could explain.
	doubtful finding = 4
)

var nameFindings = [...]finding{names.Unknown: unknown, names.Agree: agrees, names.Doubtful: differs | doubtful, names.Differ: differs}

func findingOf(equal bool) finding {
	if equal {
		return agrees
	}
	return differs
}

// evidence is everything that a legacy person and a current one have in common, or do not.
type evidence struct {
	email, phone, login bool // shared, and verified on the current side
	unverified          bool
	key, name, birth    finding
}

// A judge weighs one legacy person against one current person.
type judge struct {
	placeholders       *Placeholders
	now, dormantBefore time.Time
}

func newJudge(known *Known, now time.Time) judge {
	return judge{&known.Placeholders, now, known.NewestActivity.AddDate(-1, 0, 0)}
}

func (j *judge) weigh(legacy, current person) Reason {
	var e evidence
	for l := range legacy {
		for c := range current {
			j.compare(&e, &legacy[l], &current[c])
		}
	}
	if reason, dismissed := e.dismissal(); dismissed {
		return reason
	}
	if legacy[0].Status == Merged || current[0].Status == Merged {
		return SurvivorMissing
	}
	if reason, contradicted := e.contradiction(); contradicted {
		return reason
	}
	return j.confirmation(&e, legacy)
}

func (j *judge) compare(e *evidence, l, c *Account) {
	p := j.placeholders
	if l.Email == c.Email && p.usableText(Email, string(l.Email)) {
		e.email, e.unverified = e.email || c.EmailVerified, e.unverified || !c.EmailVerified
	}
	if l.Phone == c.Phone && p.usableNumber(Phone, uint64(l.Phone)) {
		e.phone, e.unverified = e.phone || c.PhoneVerified, e.unverified || !c.PhoneVerified
	}
	for _, login := range l.Logins {
		e.login = e.login || slices.Contains(c.Logins, login) && p.usableText(Login, string(login))
	}
	if p.usableText(PersonKey, string(l.PersonKey)) && p.usableText(PersonKey, string(c.PersonKey)) {
		e.key |= findingOf(l.PersonKey == c.PersonKey)
	}
	if p.usableNumber(BirthDate, uint64(l.Birth)) && p.usableNumber(BirthDate, uint64(c.Birth)) {
		e.birth |= findingOf(l.Birth == c.Birth)
	}
	if contact.IsBlank(l.Name) || contact.IsBlank(c.Name) {
		return
	}
	e.name |= nameFindings[names.Compare(l.Name, c.Name)]
}

// dismissal says why the pair are not even candidates.
func (e *evidence) dismissal() (Reason, bool) {
	bothDiffer := e.name&^doubtful == differs && e.birth == differs
	switch {
	case e.login || e.key&agrees != 0:
		return 0, false
	case e.email:
		return AnotherPerson, bothDiffer
	case e.phone: // Numbers are recycled, so one difference is enough when nothing agrees.
		return AnotherPerson, bothDiffer || e.name|e.birth == differs
	case e.unverified:
		return OnlyUnverified, true
	default:
		return NothingShared, true
	}
}

// contradiction gives the reason for a pair of which some field differs.
func (e *evidence) contradiction() (Reason, bool) {
	name, birth := e.name&differs != 0, e.birth&differs != 0
	switch {
	case e.key&differs != 0:
		return PersonKeyDiffers, true
	case name && birth:
		return NameAndBirthDiffer, true
	case name && e.key == agrees && e.birth == agrees:
		return ByPersonKeyDespiteName, true
	case birth && e.key == agrees && e.name == agrees:
		return ByPersonKeyDespiteBirth, true
	case name:
		return NameDiffers, true
	default:
		return BirthDiffers, birth
	}
}

// confirmation gives the reason for a pair of which nothing differs.
func (j *judge) confirmation(e *evidence, legacy person) Reason {
	switch {
	case e.key == agrees:
		return ByPersonKey
	case e.login:
		return ByLogin
	case e.email && e.name == agrees:
		return ByEmailAndName
	case e.email && e.birth == agrees:
		return ByEmailAndBirth
	case e.email:
		return EmailUnconfirmed
	case e.name != agrees:
		return PhoneUnconfirmed
	case e.birth == agrees:
		return ByPhoneNameAndBirth
	case j.isDormant(legacy):
		return DormantPhone
	default:
		return ByPhoneAndName
	}
}

func (j *judge) isDormant(legacy person) bool {
	var seen time.Time
	for i := range legacy {
		seen = laterActivity(seen, legacy[i].LastSeen, j.now)
	}
	return legacy[0].Status == Dormant || !seen.IsZero() && seen.Before(j.dormantBefore)
}

// laterActivity ignores a time in the future: one bad clock would make every account dormant.
func laterActivity(latest, seen, now time.Time) time.Time {
	if seen.After(latest) && !seen.After(now) {
		return seen
	}
	return latest
}
