package export

import (
	"slices"
	"strings"
)

// maxTitleRows is how far down the header may be. maxColumns is Excel's own limit.
const (
	maxTitleRows = 50
	maxColumns   = 16384
)

// A headerSearch picks the header from a file's first rows, past any titles and notes.
type headerSearch struct {
	*binder
	best candidate
}

type candidate struct {
	columns  []string
	line     int
	complete bool // it has every required field
	fields   int
}

// consider reports whether a row is the best so far: it has the most fields, then the most names.
func (s *headerSearch) consider(cells []string, line int) bool {
	if isEmpty(cells) || len(cells) > maxColumns {
		return false
	}
	l, fields, _ := s.place(cells)
	c := candidate{cells, line, true, fields}
	for field, spec := range s.schema {
		c.complete = c.complete && (!spec.Required || l.places[field] >= 0)
	}
	better := c.fields > s.best.fields || c.fields == s.best.fields && namedWidth(cells) > namedWidth(s.best.columns)
	if better {
		s.best = c
	}
	return better
}

// namedWidth leaves out the empty names that a trailing separator makes.
func namedWidth(columns []string) int {
	width := len(columns)
	for width > 0 && isEmpty(columns[width-1:width]) {
		width--
	}
	return width
}

func isCognitoColumn(name string) bool { return strings.HasPrefix(strings.ToLower(name), "cognito:") }

// Firebase writes no header, and more columns with each version.
const firebaseMinWidth, firebaseMaxWidth = 26, 64

func isFirebaseRow(cells []string) bool {
	return len(cells) >= firebaseMinWidth && slices.Contains([]string{"true", "false", ""}, strings.ToLower(cells[2])) &&
		strings.Trim(cells[23]+cells[24], "0123456789") == "" && cells[2]+cells[23] != ""
}

func firebaseColumns() []string {
	columns := make([]string, firebaseMaxWidth)
	for at, name := range map[int]string{
		0: "localId", 1: "email", 2: "emailVerified", 3: "passwordHash", 4: "salt", 5: "displayName", 6: "photoUrl",
		7: "google_id", 11: "facebook_id", 15: "twitter_id", 19: "github_id", 28: "apple_id", 32: "microsoft_id",
		23: "createdAt", 24: "lastSignedInAt", 25: "phoneNumber", 26: "disabled", 27: "customAttributes",
	} {
		columns[at] = name
	}
	return columns
}
