package password

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

const right = "비밀 pässword"

// hashes are of right, and were made with PHP, the argon2 command, Django, Werkzeug, passlib and hashlib.
var hashes = map[string]string{
	"PHP bcrypt":           "$2y$04$TIsumvbTnVcjEvEHMRdIbuVjDl7Q8PGqREAJo9BpvxV2bsbXevw7W",
	"Python bcrypt":        "$2b$04$aQ6br5icdro5U.ZuTb3HfenHDgly4aTPNr8Pm5jBp9WSJIz63qApy",
	"Spring bcrypt":        "{bcrypt}$2a$04$81S0hYjMjFW6nkDMnKpt0ukprww7M1ZPsgugiYZ9ej30H6S8SiKSu",
	"Django bcrypt":        "bcrypt$$2b$04$9okY5lATdYwb4Gu.65pE1egDxMXpXfWiysyQMEKXL0dg3i1iLl2Na",
	"Django bcrypt_sha256": "bcrypt_sha256$$2b$04$ItPy7xqgMJMYJpVoTt1dlemnfz5xSqQiU20vYbhRRTHkM.hKVByGS",
	"PHP argon2i":          "$argon2i$v=19$m=64,t=3,p=1$M01uLjl1Nk1WVHh6LkJwYQ$bl/cxky/YIOyth2IIfAxpB6V3YQl/+Op08946xZiXgg",
	"reference argon2id":   "$argon2id$v=19$m=100,t=2,p=3$c2FsdHNhbHQ$9VOodYidFgjYJFLonr36Md9GLHmzp8dYbuGiAgZXmKc",
	"Django argon2":        "argon2$argon2id$v=19$m=128,t=2,p=8$Tzlmak1PUlRFMDU2Vnc5MmFUYnllbg$QSX24ov8HbXeaYKDZGlGpg",
	"Django SHA-256":       "pbkdf2_sha256$100$ME0ZbXgwd3a6GUEnO74Fbd$jN6Ad1TJ69ZBBA0FpBG7k3SzgQkuJOB+QKmNAyEpHQI=",
	"Django SHA-1":         "pbkdf2_sha1$100$b8ckl7eurA1Lvwr38tqRwU$pKUOBCHJfTkhy3fB0YLb1W6xxMw=",
	"Werkzeug":             "pbkdf2:sha256:100$IE7LqUsOFJGAacGL$d0396f71a06a5c3068f0d19aba785d189989d8362947e15c99bf211742b9efb0",
	"passlib SHA-1":        "$pbkdf2$100$ZYyR8h5jDAHAGMMYw/g/Zw$ms1Fq3tstHOJqJADxLVbyY31CLs",
	"passlib SHA-512":      "$pbkdf2-sha512$100$................$MuFPkTVTZcVBftRapcEMbJdn5ctM0QggMW8m2QAOuiqZqvcTTNFZalXFjuiYsbhZ1XUMmn5RonurDlaT7ubOOA",
	"PHC":                  "$pbkdf2-sha256$i=100,l=32$FxYQFJ/tPaO2wMOYe8I61w$hUkONupuF2qEMZDY9MsTDK1YKJR6U9wvXVp8uertLII",
	"ASP.NET 2":            "ABcWEBSf7T2jtsDDmHvCOtf2TH8CwohcgrKupMs8YjQ2GxoKaO3ztRvKCk+sXm+m1g==",
	"ASP.NET 3":            "AQAAAAIAAABkAAAAEBcWEBSf7T2jtsDDmHvCOtfMyU4D4RoCK7610Ilh4AO0z8QWMJZc2pUlr5YIH3geDg==",
	"WordPress":            "$P$B6jI7KOvweAgsWsin6eTiTznjtbYMi1",
	"phpBB":                "$H$9Qtakm3YFKrZkKEUNBklZTOrSQHycr1",
	"WordPress 6.8":        "$wp$2y$04$xctQFAX4vYz8Or8VNieha.auqMjOI4Hq2uLGYXqkWB7CuePMC33yS",
}

func TestEveryFormatMatchesItsPasswordAlone(t *testing.T) {
	for name, text := range hashes {
		h, err := Parse(text)
		if err != nil || !h.Matches(right) {
			t.Errorf("%s does not match: %v", name, err)
		}
		for _, wrong := range []string{"", right + "x", strings.ToUpper(right), text} {
			if h.Matches(wrong) {
				t.Errorf("%s matches %q", name, wrong)
			}
		}
		if shown := fmt.Sprintf("%v %s %+v", h, h, struct{ H Hash }{h}); strings.Contains(shown, text) {
			t.Errorf("%s is printed", name)
		}
	}
}

func TestPasswordsAreReadAsTheirSystemReadThem(t *testing.T) {
	long := strings.Repeat("0123456789", 8)
	const ofLong, wordPressOfLong, wordPressOfQuote Hash = "$2y$04$dolFsjTNPu3o4DOREUuaFeXQI0WNOu1MBsE6IjNNkIubtw9gbV8pK",
		"$wp$2y$04$fNP1TFCQrTeJwu3u991FAO03QrmRSdpwFdtrSIkbHPo/9Tn/Yj3fW", "$P$6RTtY2VjxeXfZJu3Y0GfRMFE4U7PP.1"
	for i, c := range []struct {
		hash  Hash
		typed string
		want  bool
	}{
		{ofLong, long, true}, {ofLong, long[:72], true}, {ofLong, long[:71], false},
		{ofLong, long + strings.Repeat("x", maxPasswordBytes), false},
		{wordPressOfLong, long, true}, {wordPressOfLong, long[:72], false},
		{wordPressOfQuote, " it's ", true}, {wordPressOfQuote, "its", false},
		{"", "", false}, {"", right, false}, {right, right, false},
	} {
		if c.hash.Matches(c.typed) != c.want {
			t.Errorf("case %d: want %v", i, c.want)
		}
	}
}

func TestCostsAndFormsAtTheLimits(t *testing.T) {
	for _, c := range []struct {
		name, old, new string
		want           error
	}{
		{"PHP bcrypt", "$04$", "$14$", nil}, {"PHP bcrypt", "$04$", "$15$", ErrTooCostly}, {"PHP bcrypt", "$04$", "$03$", ErrUnknown},
		{"PHP bcrypt", "$2y", "$2x", ErrUnknown}, {"WordPress 6.8", "$04$", "$31$", ErrTooCostly},
		{"WordPress", "$P$B", "$P$I", nil}, {"WordPress", "$P$B", "$P$J", ErrTooCostly}, {"WordPress", "$P$", "$S$", ErrUnknown},
		{"PHP argon2i", "m=64,t=3", "t=3,m=262144", nil}, {"PHP argon2i", "m=64,t=3", "m=262144,t=4", ErrTooCostly},
		{"PHP argon2i", "m=64,t=3", "m=262145,t=1", ErrTooCostly},
		{"PHP argon2i", "t=3", "t=99999999999999999999", ErrTooCostly}, {"PHP argon2i", "m=64,t=3,p=1", "m=4096,t=3,p=256", ErrTooCostly},
		{"PHP argon2i", "t=3", "t=0", ErrUnknown}, {"PHP argon2i", "p=1", "p=0", ErrUnknown}, {"PHP argon2i", "p=1", "p=1,keyid=AA", ErrUnknown},
		{"PHP argon2i", "argon2i", "argon2d", ErrUnknown}, {"PHP argon2i", "v=19", "v=16", ErrUnknown},
		{"Django SHA-256", "$100$", "$3000000$", nil}, {"Django SHA-256", "$100$", "$3000001$", ErrTooCostly},
		{"Django SHA-256", "$100$", "$-1$", ErrUnknown}, {"Werkzeug", "sha256", "md5", ErrUnknown},
		{"passlib SHA-512", "$100$", "$1500000$", nil}, {"passlib SHA-512", "$100$", "$1500001$", ErrTooCostly},
		{"ASP.NET 3", "AQAAAAIAAABk", "AQAAAAL/////", ErrTooCostly},
	} {
		if _, err := Parse(strings.Replace(hashes[c.name], c.old, c.new, 1)); !errors.Is(err, c.want) {
			t.Errorf("%s with %s: got %v, want %v", c.name, c.new, err, c.want)
		}
	}
}

// A column that is too narrow cuts a hash short. What is left must never let a wrong password in.
func TestAHashCutShortMatchesNoOtherPassword(t *testing.T) {
	for name, text := range hashes {
		for end := range len(text) {
			if Hash(text[:end]).Matches("wrong") {
				t.Errorf("%s matches when cut at %d", name, end)
			}
		}
	}
}
