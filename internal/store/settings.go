package store

// A Setting is all the outside systems of one kind, with their secrets, encrypted. Loading it locks
// nothing, so whoever changes it first takes the mark of the same name.
type Setting struct {
	Name    string
	Version int64
	Sealed  []byte
}

var settingTable = newTable(table[string, Setting]{
	name: "settings", keys: 1,
	key: func(s *Setting) *string { return &s.Name },
	columns: columns[Setting]{
		text("name", func(s *Setting) *string { return &s.Name }),
		number("version", func(s *Setting) *int64 { return &s.Version }),
		sealed("sealed", func(s *Setting) *[]byte { return &s.Sealed }, SettingPurpose, func(s *Setting) string { return s.Name }),
	},
})
