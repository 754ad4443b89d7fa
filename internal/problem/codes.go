package problem

// The codes. docs/api.md says what a caller does about each.
const (
	// InvalidRequest is any input that is malformed: a request, a flag or a file.
	InvalidRequest Code = "invalid_request"
	Unauthorized   Code = "unauthorized"
	BadSignature   Code = "bad_signature"
	Forbidden      Code = "forbidden"
	NotFound       Code = "not_found"
	Overloaded     Code = "overloaded"
	RateLimited    Code = "rate_limited"
	Unavailable    Code = "unavailable"
	Internal       Code = "internal_error"

	UnknownAccount Code = "unknown_account"
	RetiredAccount Code = "retired_account"
	ErasedAccount  Code = "erased_account"
	AccountBusy    Code = "account_busy"

	UnknownEvent    Code = "unknown_event"
	EventConflict   Code = "event_conflict"
	StaleGeneration Code = "stale_generation"

	// A decision refused with one of these is recorded, and refused for good.
	InsufficientPoints Code = "insufficient_points"
	CouponUnavailable  Code = "coupon_unavailable"
	LoginTaken         Code = "login_taken"
	Sanctioned         Code = "sanctioned"
	Frozen             Code = "frozen"

	UnknownMerge    Code = "unknown_merge"
	MergeConflict   Code = "merge_conflict"
	SameAccount     Code = "same_account"
	AlreadyMerged   Code = "already_merged"
	ProofInvalid    Code = "proof_invalid"
	ProofRequired   Code = "proof_required"
	Blocked         Code = "blocked"
	PreviewStale    Code = "preview_stale"
	VersionConflict Code = "version_conflict"
	LaterMerge      Code = "later_merge"
	WrongState      Code = "wrong_state"

	WrongCode     Code = "wrong_code"
	CodeExpired   Code = "code_expired"
	SharedContact Code = "shared_contact"
	NoContact     Code = "no_contact"
	LinkExpired   Code = "link_expired"
	TooManyTries  Code = "too_many_tries"
	NotConfigured Code = "not_configured"

	SampleRequired Code = "sample_required"
	AlreadyLinked  Code = "already_linked"
	ReviewTaken    Code = "review_taken"
	NoteConflict   Code = "note_conflict"
)
