package ledger

import (
	"context"
	"regexp"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/store"
)

// SettingPurpose seals a row of settings, under its name.
const SettingPurpose = store.SettingPurpose

const maxSystems = 64

var withDurations = jsonv1.FormatDurationAsNano(true)

// A name goes into paths, steps and logs as it is.
var systemName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$`)

// Systems is the outside systems of one kind, such as "participant", each configured by a T under a
// name. They share one sealed row that is read afresh for each use, so a change reaches every server.
type Systems[T any] string

// Want asks the next Fetch for the row.
func (s Systems[T]) Want(tx *Tx) { tx.Settings.Want(string(s)) }

// Load returns the systems, and a version that rises with each change to them.
func (s Systems[T]) Load(tx *Tx) (systems map[string]T, version int64, err error) {
	row := tx.Settings.Get(string(s))
	if row == nil {
		return nil, 0, nil
	}
	text, err := tx.Vault.Open(SettingPurpose, row.Name, row.Sealed)
	if err == nil {
		err = json.Unmarshal(text, &systems, withDurations)
	}
	return systems, row.Version, err
}

// Read is Load in a snapshot of its own.
func (s Systems[T]) Read(ctx context.Context, l *Ledger) (map[string]T, error) {
	return Read(ctx, l, func(tx *Tx) (map[string]T, error) {
		systems, _, err := s.Load(tx)
		return systems, err
	})
}

// Put adds or replaces a system. configure is given the present one, or the zero T.
func (s Systems[T]) Put(ctx context.Context, l *Ledger, caller access.Caller, name string, configure func(*Tx, T) T) error {
	if !systemName.MatchString(name) {
		return problem.Invalid("%q cannot name a %s: use up to 64 letters, digits, dots, dashes and underscores", name, s)
	}
	return s.change(ctx, l, caller, "add", name, func(tx *Tx, systems map[string]T) error {
		old, replaces := systems[name]
		if !replaces && len(systems) == maxSystems {
			return problem.Invalid("there are %d of kind %s already: remove one first", maxSystems, s)
		}
		systems[name] = configure(tx, old)
		return nil
	})
}

// Remove removes a system and its secrets. tidy, if set, runs in the same transaction.
func (s Systems[T]) Remove(ctx context.Context, l *Ledger, caller access.Caller, name string, tidy func(*Tx)) error {
	return s.change(ctx, l, caller, "remove", name, func(tx *Tx, systems map[string]T) error {
		if _, exists := systems[name]; !exists {
			return problem.Invalid("no %s is named %q: list them to see the names", s, name)
		}
		if delete(systems, name); tidy != nil {
			tidy(tx)
		}
		return nil
	})
}

func (s Systems[T]) change(ctx context.Context, l *Ledger, caller access.Caller, action, name string, edit func(*Tx, map[string]T) error) error {
	if err := caller.May(access.ConnectSystems); err != nil {
		return err
	}
	return l.Commit(ctx, Op{Run: func(tx *Tx) error {
		tx.mark(string(s))
		systems, version, err := s.Load(tx)
		if err != nil {
			return err
		}
		if systems == nil {
			systems = map[string]T{}
		}
		if err := edit(tx, systems); err != nil {
			return err
		}
		text, err := json.Marshal(systems, withDurations)
		if err != nil {
			return problem.Invalid("the settings of %s %s are not text: give UTF-8", s, name)
		}
		tx.Settings.Put(&store.Setting{Name: string(s), Version: version + 1, Sealed: tx.Vault.Seal(SettingPurpose, string(s), text)})
		tx.Record(caller.Did(string(s)+"."+action, name, ""))
		return nil
	}})[0]
}
