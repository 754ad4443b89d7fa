// Package tick is time as onefold stores it.
package tick

import (
	"math"
	"time"
)

// Time counts microseconds since 1970. Zero means unset, and sorts before every real time.
type Time int64

// Never sorts after every real time.
const Never Time = math.MaxInt64

// Of converts t. Times before 1970 all become the earliest real time.
func Of(t time.Time) Time { return Time(max(t.UnixMicro(), 1)) }

// Or converts t, or gives absent when there is none.
func Or(t *time.Time, absent Time) Time {
	if t == nil {
		return absent
	}
	return Of(*t)
}

// Add returns the time d after t.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Microseconds()) }

// UTC converts t back. Unset and Never both give the zero time, which JSON can omit.
func (t Time) UTC() time.Time {
	if t == 0 || t == Never {
		return time.Time{}
	}
	return time.UnixMicro(int64(t)).UTC()
}
