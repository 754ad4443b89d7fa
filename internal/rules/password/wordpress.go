package password

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
)

// readWordPressBcrypt reads what WordPress writes since 6.8.
func readWordPressBcrypt(text string) (check, error) {
	matches, err := readBcrypt(text)
	return orAsPosted(func(password string) bool {
		mac := hmac.New(sha512.New384, []byte("wp-sha384"))
		mac.Write([]byte(password))
		return matches(base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	}), err
}

var addSlashes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, `"`, `\"`)

// orAsPosted also tries the password as WordPress's forms pass it on: trimmed, with its quotes escaped.
func orAsPosted(matches check) check {
	return func(typed string) bool {
		posted := addSlashes.Replace(strings.Trim(typed, " \t\n\r\v\x00"))
		return matches(typed) || posted != typed && matches(posted)
	}
}

const (
	phpassDigits  = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	minPhpassCost = 7
)

// phpassForm is one digit of cost, 8 of salt and 22 of digest.
var phpassForm = regexp.MustCompile(`^[./0-9A-Za-z]{31}$`)

// readPhpass reads the salted, repeated MD5 of older WordPress and of phpBB.
func readPhpass(text string) (check, error) {
	if !phpassForm.MatchString(text) {
		return nil, ErrUnknown
	}
	cost, salt, want := strings.IndexByte(phpassDigits, text[0]), text[1:9], text[9:]
	switch {
	case cost < minPhpassCost:
		return nil, ErrUnknown
	case cost > maxPhpassCost:
		return nil, ErrTooCostly
	}
	return orAsPosted(func(password string) bool {
		digest := md5.Sum([]byte(salt + password))
		round := append(make([]byte, md5.Size), password...)
		for range 1 << cost {
			copy(round, digest[:])
			digest = md5.Sum(round)
		}
		return subtle.ConstantTimeCompare(phpassText(digest), []byte(want)) == 1
	}), nil
}

var phpassBase64 = base64.NewEncoding(phpassDigits)

// phpassText is base64 with the lowest bits first, and so base64 of the reversed bytes, reversed.
func phpassText(digest [md5.Size]byte) []byte {
	whole := append(digest[:], 0, 0) // to a multiple of three
	slices.Reverse(whole)
	text := phpassBase64.AppendEncode(nil, whole)
	slices.Reverse(text)
	return text[:22]
}
