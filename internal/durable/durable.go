// Package durable puts a file in place whole or not at all, so that it outlasts a power cut.
package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A Draft is a file, readable by its owner alone, beside the path that it is meant for.
type Draft struct {
	Path  string
	final string
}

// NewDraft starts a draft with the given content.
func NewDraft(final string, content []byte) (*Draft, error) {
	file, err := os.CreateTemp(filepath.Dir(final), ".onefold-draft-*")
	if err != nil {
		return nil, err
	}
	d := &Draft{file.Name(), final}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Close()); err != nil {
		d.Discard()
		return nil, err
	}
	return d, nil
}

// Discard removes the draft. It may follow Create or Replace.
func (d *Draft) Discard() { _ = os.Remove(d.Path) }

// Create puts the draft in place. If a file is there, it stays, and the error is fs.ErrExist.
func (d *Draft) Create() error {
	return d.place(func(from, to string) error {
		if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		// Some file systems that backups go to have no hard links.
		if _, err := os.Lstat(to); err == nil {
			return fs.ErrExist
		}
		return os.Rename(from, to)
	})
}

// Replace puts the draft in the place of a file, with that one's owner and mode.
func (d *Draft) Replace() error {
	old, err := os.Stat(d.final)
	if err != nil {
		return err
	}
	return d.place(func(from, to string) error {
		if err := errors.Join(giveToOwnerOf(from, old), os.Chmod(from, old.Mode())); err != nil {
			return err
		}
		return os.Rename(from, to)
	})
}

func (d *Draft) place(move func(from, to string) error) error {
	if err := syncFile(d.Path, os.O_WRONLY); err != nil {
		return err
	}
	moved := move(d.Path, d.final)
	// The loser of a race may go on to rely on the winner's file, so it syncs too.
	if err := syncDirectory(filepath.Dir(d.final)); err != nil {
		return err
	}
	return moved
}

func syncFile(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
