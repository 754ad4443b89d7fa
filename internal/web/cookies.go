package web

import (
	"net/http"
	"time"

	"github.com/onefold/onefold/internal/vault"
)

// A Cookie keeps a T in the browser, which can neither read nor change it. The string is its name.
type Cookie[T any] string

func (c Cookie[T]) ticket() vault.Ticket[T] { return vault.Ticket[T]("cookie " + c) }

// Set keeps the value for a while, or until the browser is closed.
func (c Cookie[T]) Set(v *Visit, value T, life time.Duration) {
	v.setCookie(string(c), c.ticket().Issue(v.Area.ledger.Vault, value, v.Area.Now().Add(life)), 0)
}

// Get returns the value, if there is one and it has not expired.
func (c Cookie[T]) Get(v *Visit) (value T, found bool) {
	value, err := c.ticket().Redeem(v.Area.ledger.Vault, v.cookie(string(c)), v.Area.Now())
	return value, err == nil
}

// Clear makes the browser forget the value.
func (c Cookie[T]) Clear(v *Visit) { v.setCookie(string(c), "", -time.Second) }

// Take is Get and then Clear, for what is shown or used once.
func (c Cookie[T]) Take(v *Visit) (value T, found bool) {
	if value, found = c.Get(v); found {
		c.Clear(v)
	}
	return value, found
}

// cookieName keeps the company's other subdomains from setting the cookie, where TLS allows that.
func (v *Visit) cookieName(name string) string {
	if v.Area.isSecure(v.Request) {
		return "__Host-onefold-" + name
	}
	return "onefold-" + name
}

func (v *Visit) cookie(name string) string {
	found, err := v.Cookie(v.cookieName(name))
	if err != nil {
		return ""
	}
	return found.Value
}

// setCookie is Lax and not Strict, because people arrive by links from mail and from login providers.
func (v *Visit) setCookie(name, value string, life time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: v.cookieName(name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		Secure: v.Area.isSecure(v.Request), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}
