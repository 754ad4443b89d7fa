package web

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	maxLogoBytes = 512 << 10
	// minContrast is what WCAG asks of text.
	minContrast = 4.5
)

var (
	hexColour  = regexp.MustCompile(`^#?[0-9A-Fa-f]{6}$`)
	logoKinds  = []string{".svg", ".png", ".jpg", ".jpeg", ".webp"}
	ownColour  = Colour{0x3b, 0x4f, 0xd8, true}
	white, ink = Colour{0xff, 0xff, 0xff, true}, Colour{0, 0, 0, true}
)

// A Brand is how the company looks. Every part is optional.
type Brand struct {
	Company string
	Logo    *Logo
	Colour  Colour
}

// A Logo is an image.
type Logo struct {
	name    string
	content []byte
}

// NewLogo returns an image whose format is the file name's.
func NewLogo(fileName string, content []byte) (*Logo, error) {
	kind := strings.ToLower(filepath.Ext(fileName))
	if !slices.Contains(logoKinds, kind) || len(content) > maxLogoBytes {
		return nil, fmt.Errorf("give an image of at most %d KiB whose name ends in one of %v", maxLogoBytes>>10, logoKinds)
	}
	return &Logo{"logo" + kind, content}, nil
}

// ReadLogo is NewLogo for a file.
func ReadLogo(path string) (*Logo, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return NewLogo(path, content)
}

// A Colour's zero value stands for onefold's own.
type Colour struct {
	red, green, blue uint8
	set              bool
}

// UnmarshalText reads #RRGGBB.
func (c *Colour) UnmarshalText(text []byte) error {
	if !hexColour.Match(text) {
		return errors.New("write a colour as six hexadecimal digits, such as #0b7a5c")
	}
	c.set = true
	_, err := fmt.Sscanf(strings.TrimPrefix(string(text), "#"), "%02x%02x%02x", &c.red, &c.green, &c.blue)
	return err
}

func (c Colour) String() string { return fmt.Sprintf("#%02x%02x%02x", c.red, c.green, c.blue) }

// stylesheet keeps text readable whatever the colour: buttons get black or white letters, and links
// a shade that is dark enough.
func (c Colour) stylesheet() []byte {
	if !c.set {
		c = ownColour
	}
	letters, shade := white, c
	if c.contrastWithWhite() < minContrast {
		letters = ink
	}
	// The margin is for pages whose ground is not quite white.
	for shade.contrastWithWhite() < minContrast+1 {
		shade.red, shade.green, shade.blue = darken(shade.red), darken(shade.green), darken(shade.blue)
	}
	return fmt.Appendf(nil, ":root { --brand: %s; --on-brand: %s; --link: %s; }\n", c, letters, shade)
}

func darken(channel uint8) uint8 { return uint8(float64(channel) * 0.95) }

func (c Colour) contrastWithWhite() float64 {
	linear := func(channel uint8) float64 {
		value := float64(channel) / 255
		if value <= 0.04045 {
			return value / 12.92
		}
		return math.Pow((value+0.055)/1.055, 2.4)
	}
	return 1.05 / (0.2126*linear(c.red) + 0.7152*linear(c.green) + 0.0722*linear(c.blue) + 0.05)
}
