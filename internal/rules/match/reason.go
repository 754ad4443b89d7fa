package match

// An Outcome is what becomes of a legacy account.
type Outcome string

// The outcomes.
const (
	Linked    Outcome = "linked"
	Review    Outcome = "review"
	Unmatched Outcome = "unmatched"
	Excluded  Outcome = "excluded"
)

// A Reason is the rule that gave an outcome. Store its Code: the numbers may change.
type Reason uint8

// The reasons, grouped by outcome. Of the unmatched ones, a later one says more.
const (
	ByPersonKey Reason = iota
	ByPersonKeyDespiteName
	ByPersonKeyDespiteBirth
	ByLogin
	ByEmailAndName
	ByEmailAndBirth
	ByPhoneNameAndBirth
	ByPhoneAndName

	SeveralCandidates
	RivalAccounts
	PersonKeyDiffers
	NameAndBirthDiffer
	NameDiffers
	BirthDiffers
	EmailUnconfirmed
	PhoneUnconfirmed
	DormantPhone
	SurvivorMissing

	NothingShared
	OnlyUnverified
	AnotherPerson

	AccountWithdrawn

	// ReasonCount is one more than the last reason.
	ReasonCount
)

var reasons = [ReasonCount]struct {
	outcome    Outcome
	code, text string
}{
	ByPersonKey:             {Linked, "person_key", "same person key"},
	ByPersonKeyDespiteName:  {Linked, "person_key_despite_name", "same person key and birth date; the name differs"},
	ByPersonKeyDespiteBirth: {Linked, "person_key_despite_birth", "same person key and name; the birth date differs"},
	ByLogin:                 {Linked, "login", "same social login"},
	ByEmailAndName:          {Linked, "email_name", "same email and name"},
	ByEmailAndBirth:         {Linked, "email_birth", "same email and birth date"},
	ByPhoneNameAndBirth:     {Linked, "phone_name_birth", "same phone and name and birth date"},
	ByPhoneAndName:          {Linked, "phone_name", "same phone and name"},

	SeveralCandidates:  {Review, "several_candidates", "several current accounts match"},
	RivalAccounts:      {Review, "rival_accounts", "another legacy account matches the same current account"},
	PersonKeyDiffers:   {Review, "person_key_differs", "the person keys differ"},
	NameAndBirthDiffer: {Review, "name_and_birth_differ", "the names and the birth dates differ"},
	NameDiffers:        {Review, "name_differs", "the names differ"},
	BirthDiffers:       {Review, "birth_differs", "the birth dates differ"},
	EmailUnconfirmed:   {Review, "email_unconfirmed", "same email but no name or birth date to confirm it"},
	PhoneUnconfirmed:   {Review, "phone_unconfirmed", "same phone but no name to confirm it"},
	DormantPhone:       {Review, "dormant_phone", "same phone and name on a dormant account but no birth date to confirm it"},
	SurvivorMissing:    {Review, "survivor_missing", "one side was merged into an account that is not in its export"},

	NothingShared:  {Unmatched, "nothing_shared", "no current account shares a usable identifier"},
	OnlyUnverified: {Unmatched, "only_unverified", "the shared email or phone is not verified on the current account"},
	AnotherPerson:  {Unmatched, "another_person", "the shared email or phone belongs to another person"},

	AccountWithdrawn: {Excluded, "withdrawn", "the account was withdrawn"},
}

// Outcome returns the outcome that the reason gives.
func (r Reason) Outcome() Outcome { return reasons[r].outcome }

// Code returns the reason's stable name.
func (r Reason) Code() string { return reasons[r].code }

// String returns the reason in words.
func (r Reason) String() string { return reasons[r].text }

// ReasonByCode returns the reason that has this Code.
func ReasonByCode(code string) (Reason, bool) {
	for r := range ReasonCount {
		if r.Code() == code {
			return r, true
		}
	}
	return 0, false
}

func (r Reason) isCandidate() bool { return r < NothingShared }
func (r Reason) links() bool       { return r < SeveralCandidates }
