package ledger

import (
	"slices"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/store"
)

const loginPurpose = store.LoginPurpose

// LoginFingerprint returns the keyed hash by which a login is found.
func (tx *Tx) LoginFingerprint(login event.Credential) logins.Fingerprint {
	return logins.Fingerprint(tx.Vault.Fingerprint(loginPurpose, string(login.Provider), string(login.Subject)))
}

// LoginsOf returns the range of the logins that a merged account holds, even those left behind.
func LoginsOf(representative *account.Account) store.Range[logins.ID, logins.Login] {
	return store.HeldLogins.Of(representative.Members(), store.Filter{})
}

// LoginsHeld returns the rows of LoginsOf.
func (tx *Tx) LoginsHeld(representative *account.Account) []*logins.Login {
	return slices.Collect(tx.Logins.Scan(LoginsOf(representative)))
}

// FindLogin returns the merged account's login with that fingerprint, or nil.
func (tx *Tx) FindLogin(representative *account.Account, fingerprint logins.Fingerprint) *logins.Login {
	for login := range tx.Logins.Scan(LoginsOf(representative)) {
		if login.Fingerprint == fingerprint {
			return login
		}
	}
	return nil
}

// A Login is a way into an account.
type Login struct {
	Provider logins.Provider `json:"provider"`
	Subject  logins.Subject  `json:"subject"`
	Status   logins.Status   `json:"status" enum:"active,unproven,dropped" doc:"Only an active login may open the account."`
}

// Reveal decrypts a login. The caller must audit that.
func (tx *Tx) Reveal(login *logins.Login) (Login, error) {
	subject, err := tx.Vault.Open(loginPurpose, string(login.Fingerprint), login.Subject)
	return Login{login.Provider, logins.Subject(subject), login.Status}, err
}

// addLogin also proves a login that the account holds but cannot use.
func (a *application) addLogin(data *event.Credential) problem.Code {
	fingerprint := a.LoginFingerprint(*data)
	login := a.FindLogin(a.to, fingerprint)
	if login != nil && login.Owner != a.to.ID {
		// A merge left it behind. A new row says when it came back into use.
		login.Removed = true
		a.Logins.Put(login)
		login = &logins.Login{ID: logins.ID{Origin: login.Origin, Tick: a.at}}
	}
	if login == nil {
		if a.LoginHolder(fingerprint) != "" {
			return problem.LoginTaken
		}
		login = &logins.Login{ID: logins.ID{Origin: a.event.Account, Tick: a.at}}
	}
	login.Status = logins.Active
	a.putLogin(login, data, fingerprint)
	return ""
}

func (a *application) putLogin(login *logins.Login, data *event.Credential, fingerprint logins.Fingerprint) {
	login.Owner = a.to.ID
	login.Provider, login.Fingerprint = data.Provider, fingerprint
	login.Subject = a.Vault.Seal(loginPurpose, string(fingerprint), []byte(data.Subject))
	a.Logins.Put(login)
}

// removeLogin also records a login that no event added, since an export may have it.
func (a *application) removeLogin(data *event.Credential) {
	fingerprint := a.LoginFingerprint(*data)
	if login := a.FindLogin(a.to, fingerprint); login != nil {
		login.Removed = true
		a.Logins.Put(login)
		return
	}
	a.putLogin(&logins.Login{ID: logins.ID{Origin: a.event.Account, Tick: a.at}, Status: logins.Dropped, Removed: true}, data, fingerprint)
}
