package catalog

import (
	"regexp"
	"strings"
)

// A Token is a word, a quoted name, a string or a sign in SQL text.
type Token struct {
	Text string
	// Name is the identifier that the token spells, without quotes. It is empty for any other token.
	Name string
	// Start and End are offsets into the text.
	Start, End int
}

// Is reports whether the token is that keyword or sign.
func (t Token) Is(text string) bool { return strings.EqualFold(t.Text, text) }

var tokenPattern = regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/|'(?:[^']|'')*'|"(?:[^"]|"")*"|` + "`(?:[^`]|``)*`" +
	`|\[[\pL_][^\]\[,'(]*\]|([\pL_][\pL\pN_$]*)|\pN+|:=|<>|!=|<=|>=|\S`)

// Tokens splits SQL text, and drops its comments.
func Tokens(sql string) (tokens []Token) {
	for _, at := range tokenPattern.FindAllStringSubmatchIndex(sql, -1) {
		token := Token{Text: sql[at[0]:at[1]], Start: at[0], End: at[1]}
		switch text := token.Text; {
		case strings.HasPrefix(text, "--"), strings.HasPrefix(text, "/*"):
			continue
		case at[2] >= 0:
			token.Name = text
		case len(text) > 1 && strings.ContainsAny(text[:1], "\"`["):
			closer := text[len(text)-1:]
			token.Name = strings.ReplaceAll(text[1:len(text)-1], closer+closer, closer)
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// Group returns the comma-separated items inside the first pair of parentheses, and what follows it.
func Group(tokens []Token) (items [][]Token, rest []Token) {
	depth, start := 0, 0
	for i, token := range tokens {
		switch {
		case token.Is("("):
			if depth++; depth == 1 {
				start = i + 1
			}
		case token.Is(",") && depth == 1:
			items, start = append(items, tokens[start:i]), i+1
		case token.Is(")"):
			if depth--; depth == 0 {
				return append(items, tokens[start:i]), tokens[i+1:]
			}
		}
	}
	return nil, nil
}

// Span returns the part of sql that the tokens cover.
func Span(sql string, tokens []Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return sql[tokens[0].Start:tokens[len(tokens)-1].End]
}
