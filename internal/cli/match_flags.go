package cli

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
)

// fileFlags say how to read any file. A value may open with a file's role, as in legacy:cp949.
type fileFlags struct {
	Map       []string `sep:"none" placeholder:"FIELD=COLUMN" help:"Read a column as a field. Start with legacy: or current: to mean one file."`
	Encoding  []string `placeholder:"NAME" help:"The encoding of text that is not UTF-8, such as cp949 or, for one file, legacy:cp949."`
	DateOrder []string `placeholder:"ORDER" help:"How to read 01/02/2024: dmy, mdy or ymd. For one file, legacy:dmy."`
}

// exportFlags say how to read two exports of accounts.
type exportFlags struct {
	fileFlags
	Region         string `default:"KR" help:"The country of phone numbers that have no country code."`
	AssumeVerified bool   `help:"Count current emails and phones as verified where the export has no flag for them."`
}

var fileRoles = []string{"legacy", "current", "orders"}

// forRole returns the values for every file, then those for this one, which therefore win.
func forRole(role string, values []string) []string {
	var general, own []string
	for _, value := range values {
		switch prefix, rest, found := strings.Cut(value, ":"); {
		case !found || !slices.Contains(fileRoles, prefix):
			general = append(general, value)
		case prefix == role:
			own = append(own, rest)
		}
	}
	return append(general, own...)
}

func (f fileFlags) options(role string) (export.Options, error) {
	options := export.Options{Map: map[string]string{}}
	for _, mapping := range forRole(role, f.Map) {
		field, column, found := strings.Cut(mapping, "=")
		if !found {
			return options, problem.Invalid("--map %s: write FIELD=COLUMN, as in --map email=Mail", mapping)
		}
		options.Map[field] = column
	}
	for _, encoding := range forRole(role, f.Encoding) {
		options.Encoding = encoding
	}
	orders := map[string]dates.Order{"dmy": dates.DayFirst, "mdy": dates.MonthFirst, "ymd": dates.YearFirst}
	for _, order := range forRole(role, f.DateOrder) {
		if options.DateOrder = orders[strings.ToLower(order)]; options.DateOrder == 0 {
			return options, problem.Invalid("--date-order %s: write dmy, mdy or ymd", order)
		}
	}
	return options, nil
}

func (f exportFlags) exports(legacyPath, currentPath string) (linking.Exports, error) {
	region, err := contact.NewRegion(f.Region)
	if err != nil {
		return linking.Exports{}, problem.Invalid("--region: %v", err)
	}
	legacy, err := f.options("legacy")
	if err != nil {
		return linking.Exports{}, err
	}
	current, err := f.options("current")
	return linking.Exports{
		Legacy:  linking.Export{Path: legacyPath, Options: export.AccountOptions{Options: legacy, Region: region}},
		Current: linking.Export{Path: currentPath, Options: export.AccountOptions{Options: current, Region: region, Current: true, AssumeVerified: f.AssumeVerified}},
	}, err
}
