package linking

import "github.com/onefold/onefold/internal/rules/password"

// passwords holds a page's hashes end to end. It stays empty while no row has one.
type passwords struct {
	text []byte
	ends []uint32 // by row, up to the last that has a hash
}

func (p *passwords) add(row int, hash password.Hash) {
	if hash == "" {
		return
	}
	for len(p.ends) < row {
		p.ends = append(p.ends, uint32(len(p.text)))
	}
	p.text = append(p.text, hash...)
	p.ends = append(p.ends, uint32(len(p.text)))
}

func (p *passwords) at(row int) password.Hash {
	switch {
	case row >= len(p.ends):
		return ""
	case row == 0:
		return password.Hash(p.text[:p.ends[0]])
	}
	return password.Hash(p.text[p.ends[row-1]:p.ends[row]])
}
