package store

import (
	"context"
	"math/rand/v2"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
)

// A Tx is one transaction. Its methods return no errors, because no caller could go on after one:
// a failure unwinds to Read or Write, which returns it.
//
// Loading a merge, an account, an order or a hold locks it. Every other row is guarded by the lock
// on its origin's representative, which is taken before the row is read. The first round of locks
// is taken in one fixed order. Later ones never wait: if one is not free, the transaction starts
// over with it in the first round. A row that does not exist yet is guarded by its primary key,
// whose violation also starts the transaction over.
//
// Writes do wait: for another's insert of the same key, or for the lock on an order or hold that a
// scan found. So a deadlock is rare, not impossible. PostgreSQL breaks it, and the loser starts over.
// A wait for a turn in the relay ends by itself.
type Tx struct {
	Merges       *Rows[id.Merge, merge.Merge]
	Accounts     *Rows[id.Account, account.Account]
	Orders       *Rows[id.Order, orders.Order]
	Holds        *Rows[id.Event, event.Hold]
	Events       *Rows[id.Event, event.Record]
	Profiles     *Rows[id.Account, Profile]
	Lots         *Rows[points.LotID, points.Lot]
	Uses         *Rows[points.UseID, points.Use]
	Entries      *Rows[points.EntryID, points.Entry]
	Entitlements *Rows[orders.EntitlementID, orders.Entitlement]
	Coupons      *Rows[restrictions.CouponID, restrictions.Coupon]
	Sanctions    *Rows[restrictions.SanctionID, restrictions.Sanction]
	Logins       *Rows[logins.ID, logins.Login]
	Journal      *Rows[merge.PageID, merge.Page]
	APIKeys      *Rows[string, APIKey]
	Audit        *Rows[int64, AuditRecord]
	Feed         *Rows[int64, Announcement]
	Sweeps       *Rows[merge.SweepID, merge.Sweep]
	Deliveries   *Rows[string, Delivery]
	Customers    *Rows[payment.CustomerID, payment.Customer]
	Payments     *Rows[payment.Key, payment.Record]
	Settings     *Rows[string, Setting]
	Erasures     *Rows[erasure.ID, erasure.Erasure]
	Marks        *Rows[string, Mark]
	Linking
	Proving

	ctx     context.Context
	db      *DB
	session session
	dialect dialect
	write   bool
	// guessing is true until the transaction reads more than it can guess.
	guessing bool
	// stamp marks the accounts that the transaction writes. It is random, so that not even a database
	// that was restored or failed over gives two states of a row the same one.
	stamp int64
	leg   *leg
	// These stand behind the Rows of the same names.
	accounts   *workingSet[id.Account, accountRow]
	events     *workingSet[id.Event, event.Record]
	lots       *workingSet[points.LotID, points.Lot]
	freeLogins *freeLogins
	// tables is in the order of locking.
	tables []pendingWork
	// closing follows the next writes of all tables.
	closing   []statement
	locked    bool
	lateLocks []func(*Tx)
	changes   int
}

// pendingWork is what one table has to read and to write.
type pendingWork interface {
	reads() []statement
	writes() []statement
}

func newTx(ctx context.Context, db *DB, session session, m mode) *Tx {
	tx := &Tx{ctx: ctx, db: db, session: session, dialect: db.engine.dialect(), write: m.writes(), guessing: m == guessing, stamp: rand.Int64()}
	tx.tables = make([]pendingWork, 0, 48)
	tx.Merges = attach(tx, mergeTable)
	tx.Accounts = attach(tx, accountTable)
	tx.Orders = attach(tx, orderTable)
	tx.Holds = attach(tx, holdTable)
	tx.Events = attach(tx, eventTable)
	tx.Profiles = attach(tx, profileTable)
	tx.Lots = attach(tx, lotTable)
	tx.Uses = attach(tx, useTable)
	tx.Entries = attach(tx, entryTable)
	tx.Entitlements = attach(tx, entitlementTable)
	tx.Coupons = attach(tx, couponTable)
	tx.Sanctions = attach(tx, sanctionTable)
	tx.Logins = attach(tx, loginTable)
	tx.freeLogins = attachFreeLogins(tx)
	tx.Linking = attachLinking(tx)
	tx.Proving = attachProving(tx)
	tx.Journal = attach(tx, journalTable)
	tx.APIKeys = attach(tx, apiKeyTable)
	tx.Audit = attach(tx, auditTable)
	tx.Feed = attach(tx, feedTable)
	tx.Sweeps = attach(tx, sweepTable)
	tx.Deliveries = attach(tx, deliveryTable)
	tx.Customers = attach(tx, customerTable)
	tx.Payments = attach(tx, paymentTable)
	tx.Settings = attach(tx, settingTable)
	tx.Erasures = attach(tx, erasureTable)
	tx.Marks = attach(tx, markTable)
	tx.accounts, tx.events, tx.lots = behind(tx.Accounts), behind(tx.Events), behind(tx.Lots)
	tx.accounts.memory = &db.accounts
	return tx
}

// An Abort is the panic that carries a failure up to Read or Write.
type Abort struct{ Err error }

func must(err error) {
	if err != nil {
		panic(Abort{err})
	}
}

func (tx *Tx) run(work func(*Tx) error) (err error) {
	defer tx.session.end()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Abort:
			err = cause.Err
		default:
			panic(cause)
		}
	}()
	err = work(tx)
	if err != nil || !tx.guessing || !tx.accounts.writesEveryGuess() || !tx.events.writesEveryGuess() {
		tx.proveGuesses()
	}
	if err != nil || !tx.write {
		return err
	}
	if tx.db.AroundCommit != nil {
		return tx.db.AroundCommit(tx.commit)
	}
	return tx.commit()
}

// Fetch loads everything that was wanted, in one round trip. It reports whether there was anything.
func (tx *Tx) Fetch() bool {
	if tx.guessing {
		tx.leg.awaitWriters(tx.accounts.wanted)
	}
	statements := tx.pending(pendingWork.reads)
	if len(statements) == 0 {
		return false
	}
	if !tx.guessing {
		tx.leg.awaitTurn(tx)
	}
	tx.send(statements)
	return true
}

// Flush writes the changes so far, without committing them.
func (tx *Tx) Flush() { tx.afterWrites() }

// afterWrites is Flush, with more statements in the same round trip.
func (tx *Tx) afterWrites(more ...statement) {
	if tx.write {
		tx.proveGuesses()
		more = append(tx.writes(), more...)
	}
	if len(more) > 0 {
		tx.send(more)
	}
}

func (tx *Tx) send(statements []statement) {
	must(tx.session.run(tx.ctx, statements))
	for i := range statements {
		tx.locked = tx.locked || statements[i].locks
	}
}

func (tx *Tx) writes() []statement {
	statements := append(tx.pending(pendingWork.writes), tx.closing...)
	tx.closing = nil
	return statements
}

// Changes counts the rows put or deleted so far.
func (tx *Tx) Changes() int { return tx.changes }

func (tx *Tx) pending(of func(pendingWork) []statement) []statement {
	var statements []statement
	for _, table := range tx.tables {
		statements = append(statements, of(table)...)
	}
	return statements
}

// Select streams the result of a query that both databases understand, past the rows in memory.
// Parameters are $1, $2 and so on. Arguments are strings, int64s, bools, byte slices and (see AnyOf)
// string slices. Each row is scanned into dest, which points to the first four, and then visit is
// called; it must not use the transaction.
func (tx *Tx) Select(sql string, args, dest []any, visit func()) {
	tx.afterWrites(statement{sql: sql, args: args, dest: dest, visit: visit})
}

// Exec runs a statement that returns no rows, as Select would.
func (tx *Tx) Exec(sql string, args ...any) { tx.Select(sql, args, nil, nil) }

// AnyOf returns the SQL that tests a value for being in the string slice given as parameter.
func (tx *Tx) AnyOf(parameter string) string { return tx.dialect.anyOf(parameter) }

// Representative returns the representative of an ID, locked, or nil if the ID has no row.
func (tx *Tx) Representative(member id.Account) *account.Account {
	row := tx.Accounts.Get(member)
	if row == nil || row.Representative == member {
		return row
	}
	return tx.Accounts.Get(row.Representative)
}

// WantRepresentative is to Representative as Rows.Want is to Rows.Get.
func (tx *Tx) WantRepresentative(member id.Account) (representative *account.Account, loaded bool) {
	row, loaded := tx.Accounts.Want(member)
	if row == nil || row.Representative == member {
		return row, loaded
	}
	return tx.Accounts.Want(row.Representative)
}
