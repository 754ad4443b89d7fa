package store

import (
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/vault"
)

// What the sealed columns here hold.
const (
	MessagePurpose  vault.Purpose = "message"
	CaseNotePurpose vault.Purpose = "case note"
)

// Proving is the tables of customers' proofs. Loading a row locks it.
type Proving struct {
	Cases      *Rows[proof.CaseID, proof.Case]
	Challenges *Rows[string, proof.Challenge]
	Allowances *Rows[string, proof.Allowance]
	Outbox     *Rows[string, Message]
}

func attachProving(tx *Tx) Proving {
	return Proving{attach(tx, caseTable), attach(tx, challengeTable), attach(tx, allowanceTable), attach(tx, outboxTable)}
}

// A Message waits to be sent to a contact of an account, or of a legacy account that it claims.
type Message struct {
	ID           string
	Account      id.Account
	Due, Expires tick.Time
	Attempts     int
	Sealed       []byte
}

var caseTable = newTable(table[proof.CaseID, proof.Case]{
	name: "cases", keys: 1,
	key:  func(c *proof.Case) *proof.CaseID { return &c.ID },
	lock: func(tx *Tx) *Rows[proof.CaseID, proof.Case] { return tx.Cases },
	columns: columns[proof.Case]{
		text("id", func(c *proof.Case) *proof.CaseID { return &c.ID }),
		text("kind", func(c *proof.Case) *proof.CaseKind { return &c.Kind }).fixed(),
		text("state", func(c *proof.Case) *proof.CaseState { return &c.State }),
		text("merge_id", func(c *proof.Case) *id.Merge { return &c.Merge }).fixed(),
		text("account", func(c *proof.Case) *id.Account { return &c.Account }).fixed(),
		number("opened_at", func(c *proof.Case) *tick.Time { return &c.OpenedAt }),
		number("generation", func(c *proof.Case) *account.Generation { return &c.Generation }),
		text("opened_by", func(c *proof.Case) *string { return &c.OpenedBy }),
		text("closed_by", func(c *proof.Case) *string { return &c.ClosedBy }),
		sealed("note", func(c *proof.Case) *[]byte { return &c.Note }, CaseNotePurpose, func(c *proof.Case) string { return string(c.ID) }),
	},
})

var challengeTable = newTable(table[string, proof.Challenge]{
	name: "challenges", keys: 1,
	key:  func(c *proof.Challenge) *string { return &c.ID },
	lock: func(tx *Tx) *Rows[string, proof.Challenge] { return tx.Challenges },
	columns: columns[proof.Challenge]{
		text("id", func(c *proof.Challenge) *string { return &c.ID }),
		number("expires", func(c *proof.Challenge) *tick.Time { return &c.Expires }),
		document("code", func(c *proof.Challenge) *proof.Code { return &c.Code }),
	},
})

var allowanceTable = newTable(table[string, proof.Allowance]{
	name: "allowances", keys: 1,
	key:  func(a *proof.Allowance) *string { return &a.Key },
	lock: func(tx *Tx) *Rows[string, proof.Allowance] { return tx.Allowances },
	columns: columns[proof.Allowance]{
		text("id", func(a *proof.Allowance) *string { return &a.Key }),
		number("expires", func(a *proof.Allowance) *tick.Time { return &a.Expires }),
		number("used", func(a *proof.Allowance) *int { return &a.Used }),
	},
})

var outboxTable = newTable(table[string, Message]{
	name: "outbox", keys: 1,
	key:  func(m *Message) *string { return &m.ID },
	lock: func(tx *Tx) *Rows[string, Message] { return tx.Outbox },
	columns: columns[Message]{
		text("id", func(m *Message) *string { return &m.ID }),
		text("account", func(m *Message) *id.Account { return &m.Account }).fixed(),
		number("due", func(m *Message) *tick.Time { return &m.Due }),
		number("expires", func(m *Message) *tick.Time { return &m.Expires }),
		number("attempts", func(m *Message) *int { return &m.Attempts }),
		sealed("sealed", func(m *Message) *[]byte { return &m.Sealed }, MessagePurpose, func(m *Message) string { return m.ID }),
	},
})

// OpenCases returns those of a kind, oldest first, from after the given one. It locks nothing.
func (tx *Tx) OpenCases(kind proof.CaseKind, afterTime tick.Time, afterID proof.CaseID, limit int) []*proof.Case {
	return caseTable.all(tx, "WHERE state = 'open' AND kind = $1 AND (opened_at, id) > ($2, $3) ORDER BY opened_at, id LIMIT $4",
		string(kind), int64(afterTime), string(afterID), int64(limit))
}

// CasesOf returns a merge's cases, oldest first. It locks nothing.
func (tx *Tx) CasesOf(merge id.Merge) []*proof.Case {
	return caseTable.all(tx, "WHERE merge_id = $1 ORDER BY opened_at, id", string(merge))
}

// MessagesDue returns those that may be sent now, the most pressing first. It locks nothing.
func (tx *Tx) MessagesDue(now tick.Time, limit int) []*Message {
	return outboxTable.all(tx, "WHERE due <= $1 ORDER BY expires LIMIT $2", int64(now), int64(limit))
}

// ForgetExpired removes the challenges, allowances and messages that no longer count.
func (tx *Tx) ForgetExpired(now tick.Time) {
	for _, name := range []string{challengeTable.name, allowanceTable.name, outboxTable.name} {
		tx.Exec("DELETE FROM "+name+" WHERE expires < $1", int64(now))
	}
}
