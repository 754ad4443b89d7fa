package cli

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"
)

// Each script has its shell run onefold with the unfinished line in COMP_LINE, so what is offered
// always fits the binary that is installed.
const bashCompletion = "complete -o default -C onefold onefold\n"

var completionScripts = map[string]string{
	"bash": bashCompletion,
	"zsh":  "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion,
	"fish": "complete -c onefold -a '(env COMP_LINE=(commandline -cp) onefold)'\n",
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of: ${enum}."`
}

func (c *completionCommand) Run(console console) error {
	_, err := fmt.Fprint(console.out, completionScripts[c.Shell])
	return err
}

// complete answers a shell that asks what may follow, and reports whether one did.
func complete(parser *kong.Kong) (asked bool) {
	if os.Getenv("COMP_LINE") != "" {
		kongplete.Complete(parser, kongplete.WithExitFunc(func(int) { asked = true }))
	}
	return asked
}
