package account

// A Profile is the personal data of one ID. It is stored encrypted, and merges never change it.
type Profile struct {
	Email         string `json:"email,omitempty"`
	EmailVerified bool   `json:"email_verified"`
	Phone         string `json:"phone,omitempty"`
	PhoneVerified bool   `json:"phone_verified"`
	Name          string `json:"name,omitempty"`
	BirthDate     string `json:"birth_date,omitempty"`
	PersonKey     string `json:"person_key,omitempty"`
}

// A ProfileChange names the fields to set. An empty string clears one.
type ProfileChange struct {
	Email         *string `json:"email,omitempty" maxLength:"320"`
	EmailVerified *bool   `json:"email_verified,omitempty"`
	Phone         *string `json:"phone,omitempty" maxLength:"64"`
	PhoneVerified *bool   `json:"phone_verified,omitempty"`
	Name          *string `json:"name,omitempty" maxLength:"400"`
	BirthDate     *string `json:"birth_date,omitempty" maxLength:"64"`
	PersonKey     *string `json:"person_key,omitempty" maxLength:"400"`
}

// With returns p after the change. A changed contact is unverified unless the change says otherwise.
func (p Profile) With(change ProfileChange) Profile {
	setContact(&p.Email, &p.EmailVerified, change.Email, change.EmailVerified)
	setContact(&p.Phone, &p.PhoneVerified, change.Phone, change.PhoneVerified)
	set(&p.Name, change.Name)
	set(&p.BirthDate, change.BirthDate)
	set(&p.PersonKey, change.PersonKey)
	return p
}

func setContact(contact *string, verified *bool, newContact *string, newVerified *bool) {
	if newContact != nil && *newContact != *contact {
		*contact, *verified = *newContact, false
	}
	set(verified, newVerified)
	*verified = *verified && *contact != ""
}

func set[T string | bool](field, value *T) {
	if value != nil {
		*field = *value
	}
}
