package console

import (
	"time"

	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// The chart's measures, in the units of its view box.
const (
	chartDays             = 14
	chartLeft, chartFloor = 48, 150
	chartHeight           = 136
	dayWidth, barWidth    = 64, 16
	chartLines            = 2
)

// A chart is the merges and holds of each day.
type chart struct {
	Width         int
	Days          []chartDay
	Lines         []chartLine
	Merges, Holds int64
}

type chartDay struct {
	Date          time.Time
	X             int
	Merges, Holds bar
}

type bar struct {
	Count               int64
	X, Y, Width, Height int
}

type chartLine struct {
	Count int64
	Y     int
}

func firstDay(now time.Time) time.Time {
	return time.Date(now.Year(), now.Month(), now.Day()-chartDays+1, 0, 0, 0, 0, now.Location())
}

func chartOf(first time.Time, hours []store.Activity) chart {
	c := chart{Width: chartLeft + chartDays*dayWidth}
	var most int64
	for i := range chartDays {
		day := chartDay{Date: first.AddDate(0, 0, i), X: chartLeft + i*dayWidth + dayWidth/2}
		for end := tick.Of(first.AddDate(0, 0, i+1)); len(hours) > 0 && hours[0].Hour < end; hours = hours[1:] {
			day.Merges.Count += hours[0].Merges
			day.Holds.Count += hours[0].Holds
		}
		c.Days, c.Merges, c.Holds = append(c.Days, day), c.Merges+day.Merges.Count, c.Holds+day.Holds.Count
		most = max(most, day.Merges.Count, day.Holds.Count)
	}
	top := chartLines * roundStep((most+chartLines-1)/chartLines)
	// Rounding up keeps a single one in sight beside thousands.
	height := func(count int64) int { return int((count*chartHeight + top - 1) / top) }
	for line := range int64(chartLines + 1) {
		c.Lines = append(c.Lines, chartLine{line * top / chartLines, chartFloor - height(line*top/chartLines)})
	}
	barAt := func(x int, count int64) bar {
		return bar{count, x, chartFloor - height(count), barWidth, height(count)}
	}
	for i, day := range c.Days {
		c.Days[i].Merges, c.Days[i].Holds = barAt(day.X-barWidth-1, day.Merges.Count), barAt(day.X+1, day.Holds.Count)
	}
	return c
}

// roundStep returns the least number that is at least n, and has only zeros after its first digit.
func roundStep(n int64) int64 {
	unit := int64(1)
	for n > 10*unit {
		unit *= 10
	}
	return max(1, (n+unit-1)/unit) * unit
}
