package match

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
)

// A world draws its values from few enough that accounts collide in every way.
type world struct{ legacy, current []Account }

func newWorld(seed uint64, size int) world {
	random := rand.New(rand.NewPCG(seed, 0))
	value := func(percent int) (n int, present bool) {
		if n = random.IntN(size); random.IntN(8) == 0 {
			n = 0 // a placeholder, in a large world
		}
		return n + 1, random.IntN(100) < percent
	}
	side := func(prefix string) []Account {
		list := make([]Account, size)
		for i := range list {
			a := &list[i]
			a.ID, a.EmailVerified, a.PhoneVerified = ID(fmt.Sprint(prefix, i)), random.IntN(5) > 0, random.IntN(5) > 0
			a.Name, a.Birth = []string{"", "김민수", "Minsu Kim", "김민지"}[random.IntN(4)], dates.New(1990, 1, random.IntN(3))
			a.Status, a.LastSeen = []Status{Active, Active, Active, Dormant, Withdrawn}[random.IntN(5)], today.AddDate(0, 0, 50-random.IntN(700))
			if n, ok := value(50); ok {
				a.Email = contact.Email(strings.Repeat("x", n%7*50) + fmt.Sprint(n, "@mail.example"))
			}
			if n, ok := value(50); ok {
				a.Phone = contact.Phone(n) << 30
			}
			if n, ok := value(15); ok {
				a.Logins = []contact.Login{contact.Login(fmt.Sprint("kakao:", n)), contact.Login(fmt.Sprint("naver:", n/2))}
			}
			if n, ok := value(15); ok {
				a.PersonKey = contact.PersonKey(fmt.Sprint(n))
			}
			if i > 0 && random.IntN(10) == 0 {
				a.Status, a.MergedInto = Merged, list[random.IntN(i)].ID
			}
		}
		return list
	}
	return world{side("L"), side("C")}
}

func (w world) match(t *testing.T) *Result {
	t.Helper()
	result, err := Match(pack(w.legacy), pack(w.current), Known{}, today)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func decisionsOf(result *Result) map[ID]Decision {
	decisions := map[ID]Decision{}
	for i := range result.Len() {
		d := result.Decision(i)
		slices.Sort(d.Candidates)
		slices.Sort(d.Rivals)
		decisions[d.Legacy] = d
	}
	return decisions
}

// people groups accounts by survivor. A world only merges accounts into earlier ones.
func people(accounts []Account) (list []person) {
	place := map[ID]int{}
	for _, a := range accounts {
		if place[a.ID] = place[a.MergedInto]; a.MergedInto == "" {
			place[a.ID], list = len(list), append(list, nil)
		}
		list[place[a.ID]] = append(list[place[a.ID]], a)
	}
	return list
}

func TestTheIndexFindsWhatComparingEveryPairFinds(t *testing.T) {
	for seed := range uint64(60) {
		w := newWorld(seed, 2+2*int(seed))
		result := w.match(t)
		decisions := decisionsOf(result)
		j := judge{&result.Known.Placeholders, today, result.Known.NewestActivity.AddDate(-1, 0, 0)}
		candidates, claims, confirmed := map[ID][]ID{}, map[ID]int{}, map[ID]bool{}
		for _, l := range people(w.legacy) {
			for _, c := range people(w.current) {
				if reason := j.weigh(l, c); l[0].Status != Withdrawn && c[0].Status != Withdrawn && reason.isCandidate() {
					candidates[l[0].ID], confirmed[l[0].ID] = append(candidates[l[0].ID], c[0].ID), reason.links()
					claims[c[0].ID]++
				}
			}
		}
		for _, l := range people(w.legacy) {
			want := slices.Sorted(slices.Values(candidates[l[0].ID]))
			linked := len(want) == 1 && claims[want[0]] == 1 && confirmed[l[0].ID]
			for _, a := range l {
				if d := decisions[a.ID]; !slices.Equal(d.Candidates, want) || linked != (d.Reason.Outcome() == Linked) {
					t.Fatalf("seed %d: got %+v, want candidates %v, linked %t", seed, d, want, linked)
				}
			}
		}
	}
}

func TestTheOrderOfRowsDoesNotMatter(t *testing.T) {
	w := newWorld(1, 9000) // several pages and cores
	want := decisionsOf(w.match(t))
	for _, side := range [][]Account{w.legacy, w.current} {
		rand.New(rand.NewPCG(2, 0)).Shuffle(len(side), reflect.Swapper(side))
	}
	if !reflect.DeepEqual(decisionsOf(w.match(t)), want) {
		t.Error("shuffling the rows changed a decision")
	}
}

// sharing returns the people who share an identifier with any of the accounts.
func sharing(accounts []Account, among []person, placeholders *Placeholders) (found []Account) {
	wanted := map[Identifier]bool{}
	for _, a := range accounts {
		for id := range a.Identifiers() {
			wanted[id] = !placeholders.Has(id)
		}
	}
	for _, p := range among {
		if slices.ContainsFunc(p, func(a Account) bool {
			return slices.ContainsFunc(slices.Collect(a.Identifiers()), func(id Identifier) bool { return wanted[id] })
		}) {
			found = append(found, p...)
		}
	}
	return found
}

func TestANeighbourhoodGivesTheSameDecisionAsEverything(t *testing.T) {
	for seed := range uint64(4) {
		w := newWorld(seed, 300)
		whole := w.match(t)
		want, legacy, current := decisionsOf(whole), people(w.legacy), people(w.current)
		for i, l := range legacy {
			candidates := sharing(l, current, &whole.Known.Placeholders)
			rivals := sharing(candidates, slices.Delete(slices.Clone(legacy), i, i+1), &whole.Known.Placeholders)
			few, err := Decide(slices.Concat(l, rivals), candidates, whole.Known, today)
			if err != nil {
				t.Fatal(err)
			}
			if got := decisionsOf(few)[l[0].ID]; !reflect.DeepEqual(got, want[l[0].ID]) {
				t.Fatalf("seed %d: got %+v, want %+v", seed, got, want[l[0].ID])
			}
		}
	}
}
