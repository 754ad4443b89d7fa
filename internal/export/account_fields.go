package export

import (
	"strings"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/match"
)

// The fields of an account export.
const (
	AccountID Field = iota
	Email
	EmailVerified
	Phone
	PhoneVerified
	Name
	GivenName
	FamilyName
	DisplayName
	BirthDate
	Login
	PersonKey
	LastSeenAt
	Status
	MergedInto
	Withdrawn
	Dormant
	Enabled
	Password
	firstProvider // then one for each of providers
)

// providers may each have a column of subjects, such as kakao_id.
var providers = []string{"google", "facebook", "twitter", "github", "apple", "microsoft", "kakao", "naver"}

var accountSchema = func() Schema {
	schema := Schema{
		AccountID: {"id", strings.Fields("user_id localId uid customer_id member_id account_id cognito:username 아이디 회원아이디 회원ID 회원번호 고객번호"), true},
		Email:     optional("email user_email email_address mail 이메일 이메일주소 전자우편"),
		EmailVerified: optional("email_verified email_confirmed_at email_confirmed verified_email is_email_verified " +
			"이메일인증 이메일인증여부"),
		Phone: optional("phone phone_number mobile mobile_phone mobile_number cell_phone billing_phone " +
			"휴대폰번호 휴대폰 핸드폰번호 핸드폰 휴대전화번호 휴대전화 전화번호 연락처"),
		PhoneVerified: optional("phone_verified phone_number_verified phone_confirmed_at phone_confirmed is_phone_verified " +
			"휴대폰인증 휴대폰인증여부"),
		Name:        optional("name full_name customer_name 이름 성명 회원명 고객명"),
		GivenName:   optional("given_name first_name"),
		FamilyName:  optional("family_name last_name surname"),
		DisplayName: optional("display_name"),
		BirthDate:   optional("birth_date date_of_birth birthday dob 생년월일 생일"),
		Login:       optional("login logins identities providerUserInfo federatedIdentities"),
		PersonKey:   optional("person_key CI 연계정보 CI값"),
		LastSeenAt: optional("last_seen_at last_seen last_login last_login_at last_sign_in_at lastSignedInAt last_active " +
			"최종로그인 최종로그인일 최종로그인일시 최근로그인 마지막로그인 최종접속일 최근접속일"),
		Status:     optional("status account_status 회원상태 상태"),
		MergedInto: optional("merged_into"),
		Withdrawn:  optional("withdrawn deleted_at withdrawn_at deleted is_deleted 탈퇴여부 탈퇴일 탈퇴일시"),
		Dormant:    optional("dormant disabled blocked 휴면여부"),
		Enabled:    optional("enabled"),
		Password: optional("password password_hash hashed_password encrypted_password password_digest user_pass user_password " +
			"credentials passwd pwd mb_password 비밀번호 패스워드 암호"),
	}
	for _, provider := range providers {
		schema = append(schema, optional(provider+"_id"))
	}
	return schema
}()

// optional takes a field's name, then its aliases.
func optional(names string) FieldSpec {
	list := strings.Fields(names)
	return FieldSpec{Name: list[0], Aliases: list[1:]}
}

// A blocked account is dormant: it has been out of use, but its orders are still its owner's.
var statusWords = wordsFor(map[match.Status]string{
	match.Active:    "active enabled normal confirmed unconfirmed invited pending 정상 활성 일반 사용",
	match.Dormant:   "dormant inactive disabled blocked suspended banned locked 휴면 정지 차단",
	match.Merged:    "merged 통합 병합",
	match.Withdrawn: "withdrawn deleted closed removed 탈퇴 삭제",
})

var flagWords = wordsFor(map[bool]string{
	true:  "true t yes y 1 o verified 예 네 인증 인증됨 완료 인증완료 탈퇴 휴면",
	false: "false f no n 0 x unverified 아니오 아니요 미인증 정상",
})

func wordsFor[T comparable](lists map[T]string) map[string]T {
	meanings := map[string]T{}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(list) {
			meanings[word] = meaning
		}
	}
	return meanings
}

// meaningOf forgives case, width and punctuation, but spends nothing on that for the usual spelling.
func meaningOf[T any](words map[string]T, text string) (T, bool) {
	if meaning, known := words[text]; known {
		return meaning, true
	}
	if meaning, known := words[strings.ToLower(text)]; known {
		return meaning, true
	}
	meaning, known := words[columnKey(text)]
	return meaning, known && !strings.HasPrefix(text, "-")
}

// Flag reads a field as true or false. A blank is false, and a time is true: some systems record
// when a thing happened instead of whether.
func (r *Row) Flag(field Field) (bool, error) {
	text := r.Get(field)
	switch {
	case text == "true":
		return true, nil
	case text == "false", contact.IsBlank(text), strings.HasPrefix(text, "0000-00-00"), strings.HasPrefix(text, "0001-01-01"):
		return false, nil
	case len(text) >= 5 && dates.IsTime(text):
		return true, nil
	}
	if flag, known := meaningOf(flagWords, text); known {
		return flag, nil
	}
	return false, r.Invalid(field, "the value is neither true nor false: write true, false, Y, N, 1, 0 or a time")
}

// statusMarks are the flags that give a status.
var statusMarks = []struct {
	field  Field
	when   bool
	status match.Status
}{{Enabled, false, match.Dormant}, {Dormant, true, match.Dormant}, {Withdrawn, true, match.Withdrawn}}

func statusOf(r *Row) (status match.Status, err error) {
	if text := r.Get(Status); text != "active" && !contact.IsBlank(text) {
		var known bool
		if status, known = meaningOf(statusWords, text); !known {
			return 0, r.Invalid(Status, "the status is not known: write active, dormant, merged or withdrawn, or skip the column with --map status=")
		}
	}
	for _, mark := range statusMarks {
		if r.Get(mark.field) == "" {
			continue
		}
		flag, err := r.Flag(mark.field)
		if err != nil {
			return 0, err
		}
		if flag == mark.when {
			status = max(status, mark.status)
		}
	}
	return status, nil
}
