package match

// ID returns the ID of the page's account i.
func (p *Page) ID(i int) ID {
	id, _ := p.record(i).ids()
	return id
}

// Unpack overwrites a with the page's account i, and reuses its list of logins.
func (p *Page) Unpack(i int, a *Account) { p.record(i).unpack(a) }
