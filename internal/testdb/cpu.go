package testdb

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// CPUSeconds returns the processor time that the program and its children have taken so far. It is 0
// except on Linux.
func (d *daemon) CPUSeconds() (seconds float64) {
	const ticksPerSecond, firstTime, lastTime = 100, 11, 14 // counted from the field after the name
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", d.process.Pid))
	for _, pid := range append(strings.Fields(string(children)), strconv.Itoa(d.process.Pid)) {
		stat, _ := os.ReadFile("/proc/" + pid + "/stat") // One that has just ended counts with its parent.
		_, afterName, _ := strings.Cut(string(stat), ") ")
		if fields := strings.Fields(afterName); len(fields) > lastTime {
			for _, field := range fields[firstTime : lastTime+1] {
				ticks, _ := strconv.ParseFloat(field, 64)
				seconds += ticks / ticksPerSecond
			}
		}
	}
	return seconds
}
