package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/pprof"
)

// profiled runs a command, and leaves its CPU profile in a new file in the folder, if one is given.
func profiled(folder string, run func() error) error {
	if folder == "" {
		return run()
	}
	file, err := os.CreateTemp(folder, "onefold-*.pprof")
	if err != nil {
		return fmt.Errorf("--cpu-profile needs a folder that can be written: %w", err)
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		err = run()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}
