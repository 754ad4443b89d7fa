//go:build !unix

package durable

import "io/fs"

// On Windows a file takes its folder's permissions, and a folder cannot be synced.

func giveToOwnerOf(string, fs.FileInfo) error { return nil }

func syncDirectory(string) error { return nil }
