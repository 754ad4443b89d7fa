package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// Packed accounts hold no pointers, so collecting often costs little. By default the heap would
	// grow to twice what is live.
	bulkGCPercent = 50
	// Smaller exports are over before any of this pays.
	minBulkBytes = 8 << 20
	// A heap that counts as this much fuller skips the many collections on its way up.
	ballastBytes = 192 << 20
	// A compressed export takes about this many times its size in memory, and a plain one less.
	heapPerFileByte = 4
)

// tuneHeapFor suits the heap to holding whole exports and probing them at random, until the returned
// function is called.
func tuneHeapFor(paths ...string) (restore func()) {
	var size int64
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	var ballast []byte // never touched, so it takes no memory
	before := debug.SetGCPercent(-1)
	if size >= minBulkBytes {
		ballast = make([]byte, min(size, ballastBytes))
		preferHugePages(heapPerFileByte * size)
	}
	debug.SetGCPercent(bulkGCPercent)
	return func() {
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(before)
	}
}

// serverBallastBytes is how much more garbage a server or worker may make between two collections.
// Its heap is small and full of pointers, so by default collecting would take a quarter of its time.
const serverBallastBytes = 32 << 20

// tuneHeapForServing holds until the returned function is called. An operator's own setting wins.
func tuneHeapForServing() (restore func()) {
	var ballast []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, serverBallastBytes)
	}
	return func() { runtime.KeepAlive(ballast) }
}
