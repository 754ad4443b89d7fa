package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// A build says which onefold this is. Go stamps the version, from the module or the checkout's tag.
type build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit,omitempty"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func thisBuild() build {
	b := build{Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok {
		b.Version = info.Main.Version
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				b.Commit = setting.Value
			}
		}
	}
	b.Version = cmp.Or(b.Version, "(devel)")
	return b
}

func (b build) String() string {
	return fmt.Sprintf("onefold %s, built with %s for %s", b.Version, b.Go, b.Platform)
}

type versionCommand struct{ jsonFlag }

func (c *versionCommand) Run(console console) error {
	if c.JSON {
		return printLine(console, thisBuild())
	}
	_, err := fmt.Fprintln(console.out, thisBuild())
	return err
}
