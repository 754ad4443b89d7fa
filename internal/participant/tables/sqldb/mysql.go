package sqldb

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	driver "github.com/go-sql-driver/mysql"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

type mysql struct{ standard }

// The mode takes back whatever a table can already hold, such as a zero ID or date, and cuts nothing short.
func (mysql) begin() []string {
	return []string{fmt.Sprintf(`SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES',
		foreign_key_checks = 1, innodb_lock_wait_timeout = %[1]d, lock_wait_timeout = %[1]d`, lockWaitSeconds)}
}

func (mysql) Quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func (mysql) Literal(v Value) string {
	switch v.form() {
	case textForm:
		return "'" + escapes.Replace(v.String()) + "'"
	case rawForm:
		return "_utf8mb4 " + plainLiteral(v)
	}
	return plainLiteral(v)
}

func (d mysql) Read(c *catalog.Column, expression string) string {
	switch {
	case c.Kind == catalog.Binary, c.Kind == catalog.Integer && strings.HasSuffix(c.Type, "int"):
		return expression
	case c.Kind == catalog.Float: // a FLOAT prints six digits, and a DOUBLE all that it needs
		return d.Text("(" + expression + ") + 0e0")
	case c.Type == "bit", c.Type == "year":
		return d.Text("(" + expression + ") + 0")
	}
	return d.Text(expression)
}

func (mysql) Text(expression string) string { return "CAST(" + expression + " AS CHAR)" }

func (mysql) value(c *catalog.Column, scanned any) Value {
	switch text := asText(scanned); {
	case scanned == nil:
		return Null
	case c.Kind == catalog.Binary:
		return Bytes([]byte(text))
	case c.Kind.Numeric(), c.Kind == catalog.Boolean:
		return Number(text)
	default:
		return Text(text)
	}
}

// Digest sends most columns as they are, which costs the server less than hashing them.
func (d mysql) Digest(columns []*catalog.Column) string {
	return cmp.Or(List(columns, func(c *catalog.Column) string {
		switch {
		case strings.HasSuffix(c.Type, "text"), strings.HasSuffix(c.Type, "blob"):
			return fmt.Sprintf("IF(LENGTH(%s) > 1000, SHA2(%[1]s, 256), %[1]s)", c.SQL)
		case c.Kind == catalog.Float:
			return d.Read(c, c.SQL)
		}
		return c.SQL
	}), "NULL")
}

// Locator is the row's content, since InnoDB shows no row ID. MySQL has had no MD5 since 9.6.
func (d mysql) Locator(t *catalog.Table) ([]*catalog.Column, bool) {
	content := List(t.Stored(), func(c *catalog.Column) string {
		if c.Kind == catalog.Binary {
			return "QUOTE(SHA2(" + c.SQL + ", 256))"
		}
		return "QUOTE(" + d.Read(c, c.SQL) + ")"
	})
	return []*catalog.Column{{Name: "content", SQL: "SHA2(CONCAT(" + content + "), 256)", Kind: catalog.Text}}, true
}

func (mysql) In(columns []*catalog.Column, tuples [][]string) string {
	return "(" + Columns(columns) + ") IN (" + tupleList(tuples) + ")"
}

func (mysql) OrSet(_, assignment string) string { return " ON DUPLICATE KEY UPDATE " + assignment }

// Returning is a second statement, because only MariaDB has the clause.
func (mysql) Returning(column, table, key string) string {
	return fmt.Sprintf(";\nSELECT %s FROM %s WHERE %s = ? FOR UPDATE", column, table, key)
}

func (mysql) Parameter(int) string { return "?" }

// Identifiers are binary, because they are compared exactly.
func (mysql) Storage() (identifier, text, options string) {
	return "VARBINARY(200)", "LONGTEXT", " ENGINE = InnoDB DEFAULT CHARSET = utf8mb4"
}

// together has to switch the checks off, since InnoDB makes them row by row and cannot defer them.
func (mysql) together(tx *Tx, updates []string) {
	tx.Exec("SET SESSION foreign_key_checks = 0")
	defer tx.Exec("SET SESSION foreign_key_checks = 1")
	for _, update := range updates {
		tx.Exec(update)
	}
}

const mysqlDuplicate = 1062

// mysqlBreaches are the errors that name a constraint and quote no data: a NULL, a missing default,
// a foreign key from either end, and a CHECK in MySQL and in MariaDB.
var mysqlBreaches = []uint16{1048, 1364, 1451, 1452, 3819, 4025}

var mysqlKeyName = regexp.MustCompile(` for key '[^']*'$`)

func (mysql) explain(err error) error {
	failure, ok := errors.AsType[*driver.MySQLError](err)
	if !ok {
		return err
	}
	switch class := string(failure.SQLState[:2]); {
	case failure.Number == mysqlDuplicate:
		return fmt.Errorf("%w: duplicate entry%s", ErrRefused, mysqlKeyName.FindString(failure.Message))
	case slices.Contains(mysqlBreaches, failure.Number):
		return fmt.Errorf("%w: %s", ErrRefused, failure.Message)
	case slices.Contains([]string{"01", "22", "23", "45"}, class):
		return fmt.Errorf("%w with error %d", ErrRefused, failure.Number)
	}
	return fmt.Errorf("%s (error %d)", failure.Message, failure.Number)
}
