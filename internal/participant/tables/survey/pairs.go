package survey

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
)

const relationWords = "follow follower followee following followed friend friendship block blocker blocked mute muter muted " +
	"ignore ignored referral referrer referee referred invite invited inviter invitee invitation contact connection " +
	"relationship relation endorsement review rating vote like match mentor sponsor delegate delegation"

// A Pair is two columns of one row that refer to the same kind of thing.
type Pair struct {
	Columns [2]*catalog.Column
	OnSelf  policy.OnSelf
	// Ordered says that the first column always holds the lesser ID.
	Ordered bool
}

// PairOf decides what becomes of a row whose two columns would both name the survivor. A relation
// goes. A record of something that happened, such as a message or a payment, is never deleted.
func PairOf(t, accounts *catalog.Table, a, b *catalog.Column) Pair {
	p := Pair{Columns: [2]*catalog.Column{a, b}, OnSelf: policy.AllowSelf}
	comparison := comparisonOf(t, a, b)
	if p.Ordered = comparison == "<" || comparison == ">"; comparison == ">" {
		p.Columns = [2]*catalog.Column{b, a}
	}
	byName := wordsOf(t.Bare).has(relationWords) || wordsOf(a.Name).has(relationWords) || wordsOf(b.Name).has(relationWords)
	unique := slices.ContainsFunc(t.Keys, func(key *catalog.Key) bool {
		read := t.Reads(key.Text())
		return slices.Contains(read, a) && slices.Contains(read, b)
	})
	bare := len(content(t)) == 0 && !slices.ContainsFunc(t.Parents, func(fk *catalog.ForeignKey) bool {
		return !slices.Contains(fk.Columns, a) && !slices.Contains(fk.Columns, b)
	})
	switch relation := wordsOf(t.Bare).has(relationWords) || unique || bare; {
	case t == accounts && b.Nullable && (comparison != "" || !Actor(b)):
		p.OnSelf = policy.ClearSelf
	case t != accounts && sides(t, a, b) && (Subscriptions(t) || len(Balances(t)) > 0):
		p.OnSelf = policy.KeepSelf
	case t != accounts && sides(t, a, b):
		p.OnSelf = policy.DropSelf
	case comparison == "" && (t == accounts || Actor(a) && Actor(b) || (Actor(a) || Actor(b)) && !unique || !relation && !byName):
	case relation && t != accounts && len(Balances(t)) == 0 && !attribute(t, a, b):
		p.OnSelf = policy.DropSelf
	case byName && b.Nullable && !p.Ordered:
		p.OnSelf = policy.ClearSelf
	case byName && a.Nullable && !p.Ordered:
		p.OnSelf, p.Columns = policy.ClearSelf, [2]*catalog.Column{b, a}
	default:
		p.OnSelf = policy.KeepSelf
	}
	return p
}

// sides recognizes the two ends of a relation in a table that is about nothing else, even where one
// is named like an actor, as a subscriber's creator is.
func sides(t *catalog.Table, a, b *catalog.Column) bool {
	const parts = "subscriber watcher watched fan idol grantee delegate delegatee delegator supporter patron admirer trustee follower"
	names := append(wordsOf(a.Name), wordsOf(b.Name)...)
	alone := !slices.ContainsFunc(t.Parents, func(fk *catalog.ForeignKey) bool {
		return !slices.Contains(fk.Columns, a) && !slices.Contains(fk.Columns, b) && !wordsOf(fk.Parent.Bare).ends(billingWords)
	})
	return alone && wordsOf(t.Bare).ends(parts+" subscription watch delegation follow") && !names.has("by") && !attribute(t, a, b) &&
		(names.has(parts) || !Actor(a) && !Actor(b) && !Subscriptions(t))
}

// attribute recognizes a row that is one account's own, and only mentions the other.
func attribute(t *catalog.Table, a, b *catalog.Column) bool {
	return !wordsOf(t.Bare).has(relationWords) && (a.Nullable || b.Nullable) && slices.ContainsFunc(t.Keys, func(key *catalog.Key) bool {
		return slices.Equal(key.Columns(), []*catalog.Column{a}) || slices.Equal(key.Columns(), []*catalog.Column{b})
	})
}

// comparisonOf returns how a check constraint requires a to differ from b: "<>", "<", ">" or "".
func comparisonOf(t *catalog.Table, a, b *catalog.Column) string {
	for _, check := range t.Checks {
		// PostgreSQL prints parentheses and casts around the columns.
		var kept []catalog.Token
		for _, token := range catalog.Tokens(check) {
			if c := t.Column(token.Name); c != nil || slices.ContainsFunc([]string{"<", ">", "<>", "!=", "=", "DISTINCT", "NOT"}, token.Is) {
				kept = append(kept, token)
			}
		}
		for i := 1; i+1 < len(kept); i++ {
			left, right, sign := t.Column(kept[i-1].Name), t.Column(kept[i+1].Name), kept[i].Text
			switch {
			case (left != a || right != b) && (left != b || right != a), sign == "=" && (i < 2 || !kept[i-2].Is("NOT")):
			case sign != "<" && sign != ">":
				return "<>"
			case sign == "<" == (left == a):
				return "<"
			default:
				return ">"
			}
		}
	}
	return ""
}
