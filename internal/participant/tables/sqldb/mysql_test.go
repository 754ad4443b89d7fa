package sqldb

import "testing"

func TestExpressionsAreReadBackFromMySQLsCatalog(t *testing.T) {
	const shown, want = "(s = _utf8mb4\\'it\\\\\\'s \u00ec\u00bc\u009c\\\\\\\\\\')", `(s = _utf8mb4'it''s 켜\\')`
	if got := mysqlExpression(shown); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
