package linking

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/match"
)

// An Export is a file of accounts, and how to read it.
type Export struct {
	Path    string
	Options export.AccountOptions
}

// Exports are the two sides of a migration.
type Exports struct{ Legacy, Current Export }

// A FileReport says how an export was read.
type FileReport struct {
	Path       string
	Accounts   int
	Bindings   []export.Binding
	Unreadable []export.FieldCount
	Unflagged  []string // contacts that match nothing, for want of a verified flag
}

// Matched is the decisions on two exports, in the order of the legacy file's rows.
type Matched struct {
	*match.Result
	Legacy, Current FileReport
}

// Progress is told of each stage as it starts, and returns a function to count its work with, from
// any goroutine. A total of 0 is unknown. A nil Progress shows nothing.
type Progress func(stage string, total int64) (advance func(done int))

func (p Progress) start(stage string, total int64) func(int) {
	if p == nil {
		return func(int) {}
	}
	return p(stage, total)
}

// Match reads both exports into memory and decides every legacy account.
func (e Exports) Match(ctx context.Context, known match.Known, now time.Time, progress Progress) (*Matched, error) {
	e.Current.Options.Current = true
	legacy, err := e.Legacy.open(progress)
	if err != nil {
		return nil, err
	}
	defer legacy.Close()
	current, err := e.Current.open(progress)
	if err != nil {
		return nil, err
	}
	defer current.Close()

	// Side by side, because decompressing one file can use only one core.
	sides, reading := errgroup.WithContext(ctx)
	sides.Go(func() error { return legacy.pack(reading) })
	sides.Go(func() error { return current.pack(reading) })
	if err := cmp.Or(sides.Wait(), export.CheckMapped(legacy.File, current.File)); err != nil {
		return nil, err
	}

	advance := progress.start("matching", 1)
	result, err := match.Match(legacy.pages, current.pages, known, now)
	if err != nil {
		return nil, e.Locate(err)
	}
	advance(1)
	return &Matched{result, legacy.report(), current.report()}, nil
}

// Locate turns a match.Fault into a problem that names the file.
func (e Exports) Locate(err error) error {
	fault, ok := errors.AsType[*match.Fault](err)
	if !ok {
		return err
	}
	path := e.Current.Path
	if fault.Legacy {
		path = e.Legacy.Path
	}
	return problem.Invalid("%s:%d: %s", path, fault.Line, fault.Cause)
}

// A side is an export being read.
type side struct {
	*export.Accounts
	path     string
	pages    []*match.Page
	accounts int
}

func (e Export) open(progress Progress) (*side, error) {
	if info, err := os.Stat(e.Path); err == nil { // Opening reports a missing file.
		e.Options.Progress = progress.start(filepath.Base(e.Path), info.Size())
	}
	e.Options.Borrow = true // A packer copies what it is given.
	accounts, err := export.OpenAccounts(e.Path, e.Options)
	return &side{Accounts: accounts, path: e.Path}, err
}

func (s *side) pack(ctx context.Context) error {
	return export.ReadAccounts(ctx, s.Accounts, func(accounts iter.Seq[*export.Account]) (*match.Page, error) {
		packer := match.NewPacker()
		for a := range accounts {
			packer.Add(&a.Account)
		}
		return packer.Page(), nil
	}, func(page *match.Page) error {
		s.pages, s.accounts = append(s.pages, page), s.accounts+page.Len()
		return nil
	})
}

func (s *side) report() FileReport {
	return FileReport{s.path, s.accounts, s.Bindings(), s.Unreadable(), s.Unflagged()}
}
