package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// buildOnefold builds the working tree's binary into folder, as it is released.
func buildOnefold(ctx context.Context, folder string) (string, error) {
	binary := filepath.Join(folder, "onefold")
	build := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/onefold/onefold/cmd/onefold")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err := measure(build)
	return binary, err
}

// A cost is what one run of a program took.
type cost struct{ seconds, cpuSeconds, peakMiB float64 }

func measure(command *exec.Cmd) (cost, error) {
	var complaints strings.Builder
	command.Stderr = &complaints
	start := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", command.Path, err, &complaints)
	}
	state := command.ProcessState
	return cost{time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peakMiBOf(state)}, nil
}

func peakMiBOf(state *os.ProcessState) float64 {
	peakKiB := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // which counts bytes
		peakKiB /= 1024
	}
	return peakKiB / 1024
}

// A series is one figure from each round. It prints as its median and range.
type series []float64

func (s series) String() string {
	return fmt.Sprintf("%.2f (%.2f–%.2f)", s.median(), slices.Min(s), slices.Max(s))
}

func (s series) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// over divides round by round, so that a slow spell of the machine falls on both sides.
func (s series) over(other series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}
