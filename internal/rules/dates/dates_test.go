package dates

import (
	"errors"
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for _, text := range []string{
		"1990-01-31", "19900131", "1990.01.31", "1990/1/31", "1990. 1. 31.", "1990년 1월 31일", "90년 1월 31일", "900131",
		"31/01/1990", "1/31/1990", "31.01.90", "90.01.31", "31 Jan 1990", "31-JAN-90", "January 31st, 1990", "Wed, 31 Jan 1990",
		"32904", "1990-01-31T00:00:00+09:00", "1990-01-31 00:00:00",
	} {
		if got, err := Parse(text, AnyOrder); got != 19900131 {
			t.Errorf("Parse(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1990", "1990-01", "0000-00-00", "9999-12-31", "1990-02-29", "19901301", "900131-1234567", "01-31", "soon"} {
		if got, err := Parse(text, AnyOrder); !errors.Is(err, ErrUnreadable) {
			t.Errorf("Parse(%q) = %v, %v, want it unreadable", text, got, err)
		}
	}
}

func TestDayAndMonthAreNeverGuessed(t *testing.T) {
	for orders, want := range map[Order]Date{DayFirst: 20030201, MonthFirst: 20030102, YearFirst: 20010203, AnyOrder: 0} {
		if got, err := Parse("01/02/03", orders); got != want || want == 0 && !errors.Is(err, ErrAmbiguous) {
			t.Errorf("in orders %b: got %v, %v, want %v", orders, got, err, want)
		}
	}
	if got, err := Parse("02/02/1990", AnyOrder); got != 19900202 {
		t.Errorf("a date that reads the same both ways gave %v, %v", got, err)
	}
}

func TestParseTime(t *testing.T) {
	seoul, want := time.FixedZone("", 9*3600), time.Date(2024, 1, 31, 6, 30, 0, 0, time.UTC)
	for _, text := range []string{
		"2024-01-31T06:30:00Z", "2024-01-31 06:30:00.123456+00", "2024-01-31T12:00:00+05:30", "2024-01-31 01:30:00 -0500",
		"2024-01-31T07:30:00+0100", "2024-01-31 06:30:00 UTC", "Wed, 31 Jan 2024 06:30:00 GMT", "1706682600", "1706682600000",
		"2024-01-31 15:30:00", "2024-01-31 15:30", "20240131153000", "1/31/2024 3:30 PM", "2024. 1. 31. 오후 3:30:00",
		"2024년 1월 31일 15시 30분", "45322.6458333333",
	} {
		if got, err := ParseTime(text, AnyOrder, seoul); !got.Equal(want) {
			t.Errorf("ParseTime(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"2024-01-31 25:00:00", "2024-01-31 at noon", "0"} {
		if IsTime(text) {
			t.Errorf("%q is taken for a time", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2024-01-31T12:00:00.5+05:30", "1990년 1월 31일", "31 Jan 90", "45322.5", "2000-02-29"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if date, err := Parse(text, AnyOrder); err == nil {
			if _, err := time.Parse(time.DateOnly, date.String()); err != nil {
				t.Errorf("Parse(%q) = %v, which is no day", text, date)
			}
		}
		got, _ := ParseTime(text, AnyOrder, time.UTC)
		want, err := time.Parse(time.RFC3339, text)
		if err == nil && want.Year() >= MinYear && want.Year() <= MaxYear && !got.Equal(want.Truncate(time.Second)) {
			t.Errorf("ParseTime(%q) = %v, want %v", text, got, want)
		}
	})
}

func TestEveryDayIsTheInstantThatTheLibrarySays(t *testing.T) {
	zone := time.FixedZone("", -(3*60+30)*60)
	for want := time.Date(MinYear, 1, 1, 23, 59, 58, 0, zone); want.Year() <= MaxYear; want = want.AddDate(0, 0, 1) {
		if got, err := ParseTime(want.Format(time.RFC3339), AnyOrder, time.UTC); err != nil || got != want.UTC() {
			t.Fatalf("%v was read as %v, %v", want, got, err)
		}
	}
}
