package match

// ID returns the ID of the page's account i.
func (p *Page) ID(i int) ID {
	id, _ := p.record(i).ids()
	return id
}

// Unpack overwrites a with the page's account i, and reuses its list of logins.
func (p *Page) Unpack(i int, a *Account) { p.record(i).unpack(a) }

// Absorbed returns the legacy accounts that were merged into account i.
func (r *Result) Absorbed(i int) (absorbed []ID) {
	for _, l := range r.index.absorbedBy(row(i)) {
		absorbed = append(absorbed, r.index.id(l))
	}
	return absorbed
}
