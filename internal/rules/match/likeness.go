package match

import "time"

// A Likeness is how a legacy person compares with a current one, whatever contacts they share.
type Likeness struct {
	// Contradicts and Confirms speak of the name, the birth date and the person key.
	Contradicts, Confirms bool
	Dormant               bool
}

// Liken compares two people, each the accounts that count as one, the survivor first.
func Liken(legacy, current []Account, known Known, now time.Time) Likeness {
	j := newJudge(&known, now)
	var e evidence
	for l := range legacy {
		for c := range current {
			j.compare(&e, &legacy[l], &current[c])
		}
	}
	reason, differs := e.contradiction()
	return Likeness{
		Contradicts: differs && reason.Outcome() != Linked,
		Confirms:    (e.name|e.birth|e.key)&agrees != 0,
		Dormant:     j.isDormant(legacy),
	}
}
