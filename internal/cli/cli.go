// Package cli is the command line: it parses flags, calls a use case and prints the result.
package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/onefold/onefold/internal/problem"
)

const (
	exitDone     = 0
	exitFailed   = 1
	exitBadInput = 2
)

type commands struct {
	Config      string           `placeholder:"PATH" help:"A YAML file whose keys are flags. Flags beat variables, and variables beat the file."`
	CPUProfile  string           `name:"cpu-profile" hidden:"" type:"existingdir" help:"A folder in which to leave a CPU profile of the command."`
	ShowVersion kong.VersionFlag `name:"version" env:"-" help:"Print the version."`

	Demo  demoCommand  `cmd:"" help:"Link and merge sample accounts in a temporary database, and tell the story."`
	Match matchCommand `cmd:"" help:"Decide which legacy accounts belong to which current ones, without a database."`

	Import  importCommand  `cmd:"" help:"Store legacy accounts and orders, and link them, as one batch or a delta."`
	Batches batchesCommand `cmd:"" help:"Sample, release or revert an import's links."`
	Reviews reviewsCommand `cmd:"" help:"Decide the matches that need a person."`
	Links   linksCommand   `cmd:"" help:"Search, export, make or end links."`

	Accounts accountsCommand `cmd:"" help:"Show or freeze an account."`
	Merges   mergesCommand   `cmd:"" help:"List, show, undo, resume or reconcile merges."`
	Holds    holdsCommand    `cmd:"" help:"List, retry or reroute held facts."`
	Audit    auditCommand    `cmd:"" help:"Search the audit log."`

	Serve   serveCommand   `cmd:"" help:"Run the API, with background workers."`
	Worker  workerCommand  `cmd:"" help:"Run background work alone, beside a server."`
	Load    loadCommand    `cmd:"" help:"Bring in what accounts already hold, and print control totals."`
	Keys    keysCommand    `cmd:"" help:"Manage API keys, and rotate the encryption key."`
	Privacy privacyCommand `cmd:"" help:"Erase or export a person's data."`
	Backup  backupCommand  `cmd:"" help:"Copy a SQLite database, while it serves."`
	Restore restoreCommand `cmd:"" help:"Restore a backup to a --db that does not exist yet."`
	Verify  verifyCommand  `cmd:"" help:"Recompute every invariant from the stored rows."`

	Tables       tablesCommand       `cmd:"" help:"Draft, check and try the merge policy of a company's database."`
	Participants participantsCommand `cmd:"" help:"Manage the company's own systems that take part in merges."`
	Webhooks     webhooksCommand     `cmd:"" help:"Manage the endpoints that are sent the change feed."`
	Payments     paymentsCommand     `cmd:"" help:"Manage the payment providers whose webhooks become orders."`

	OpenAPI    openAPICommand    `cmd:"" name:"openapi" help:"Print the API's OpenAPI document."`
	Completion completionCommand `cmd:"" help:"Print a script that makes a shell complete commands and flags."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// A console is where a command writes: results to out, progress and errors to err.
type console struct{ out, err io.Writer }

// newParser returns the parser of a grammar, whose flags may also come from variables and from file.
func newParser(grammar any, file *configFile, more ...kong.Option) *kong.Kong {
	return kong.Must(grammar, append(more,
		kong.Name("onefold"),
		kong.Description("Make two accounts of one person into one."),
		kong.DefaultEnvars("ONEFOLD"),
		kong.Resolvers(file),
		kong.Bind(file),
		kong.Vars{"version": thisBuild().String()},
		kong.PostBuild(addExamples),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)...)
}

// Run runs the command that args name and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	helped, given, file := false, &commands{}, &configFile{}
	parser := newParser(given, file,
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(console{out: stdout, err: stderr}),
	)
	if complete(parser) {
		return exitDone
	}
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	command, err := parser.Parse(args)
	if helped {
		return exitDone
	}
	if err != nil {
		fmt.Fprintf(stderr, "onefold: %s\n%sRun \"onefold --help\" for usage.\n", inert(err.Error()), file.origins(err))
		return exitBadInput
	}
	if err = profiled(given.CPUProfile, func() error { return command.Run() }); err == nil {
		return exitDone
	}
	fmt.Fprintf(stderr, "onefold: %s\n%s", inert(err.Error()), file.origins(err))
	if problem.CodeOf(err) == problem.InvalidRequest {
		return exitBadInput
	}
	return exitFailed
}
