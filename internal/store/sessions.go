package store

import "github.com/onefold/onefold/internal/rules/tick"

// StartSession adds a session, and drops those that have expired.
func (tx *Tx) StartSession(session string, now, expiresAt tick.Time) {
	tx.Exec("DELETE FROM sessions WHERE expires_at <= $1", int64(now))
	tx.Exec("INSERT INTO sessions VALUES ($1, $2) ON CONFLICT DO NOTHING", session, int64(expiresAt))
}

// HasSession reports whether a session has neither ended nor expired.
func (tx *Tx) HasSession(session string, now tick.Time) bool {
	return len(selectTexts[string](tx, "SELECT id FROM sessions WHERE id = $1 AND expires_at > $2", session, int64(now))) > 0
}

// EndSession reports whether there was one.
func (tx *Tx) EndSession(session string) bool {
	return len(selectTexts[string](tx, "DELETE FROM sessions WHERE id = $1 RETURNING id", session)) > 0
}

// NameOperator gives an operator a name unless they have one, and returns the one that they have.
func (tx *Tx) NameOperator(operator, name string) string {
	tx.Exec("INSERT INTO operators VALUES ($1, $2) ON CONFLICT DO NOTHING", operator, name)
	return selectTexts[string](tx, "SELECT name FROM operators WHERE id = $1", operator)[0]
}
