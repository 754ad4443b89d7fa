package cli

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// BeforeResolve reads the configuration file, if a flag or a variable names one.
func (*commands) BeforeResolve(parse *kong.Context, file *configFile) error {
	flags := parse.Model.Flags
	flag := flags[slices.IndexFunc(flags, func(flag *kong.Flag) bool { return flag.Name == "config" })]
	return file.read(parse.FlagValue(flag).(string), parse.Model.Node)
}

// A configFile gives flags their values. Its keys are the flags' names, so it knows none itself. At
// the top, a key is for every command that has the flag; under a command's name, for that one alone.
type configFile struct {
	path     string
	settings map[scopedName]setting
	// used has the settings that the running command took.
	used []setting
}

// A scopedName is a flag's name under a command, or under the root.
type scopedName struct {
	command *kong.Node
	flag    string
}

// Validate has nothing left to do: the whole file is checked as it is read.
func (*configFile) Validate(*kong.Application) error { return nil }

// Resolve gives kong the setting that is nearest to the command, unless a variable beats it.
func (f *configFile) Resolve(parse *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if slices.ContainsFunc(flag.Envs, func(name string) bool { _, set := os.LookupEnv(name); return set }) {
		return nil, nil
	}
	for command := parse.Selected(); command != nil; command = command.Parent {
		if s, ok := f.settings[scopedName{command, flag.Name}]; ok {
			f.used = append(f.used, s)
			return s.valueFor(flag)
		}
	}
	return nil, nil
}

var flagMention = regexp.MustCompile(`--[a-z0-9-]+`)

// origins says where the flags that an error names were set, if in the file.
func (f *configFile) origins(err error) string {
	var text strings.Builder
	named := flagMention.FindAllString(err.Error(), -1)
	for _, s := range f.used {
		if slices.Contains(named, "--"+s.name) {
			text.WriteString("--" + s.name + " is set in " + f.place(s.key) + ".\n")
		}
	}
	return text.String()
}
