package mask

import "testing"

func TestLittleIsLeft(t *testing.T) {
	for got, want := range map[string]string{
		Text("김하늘"): "김•••", Text("K"): "•••", Text(""): "",
		Email("haneul@example.com"): "h•••@example.com", Email("a@example.com"): "•••@example.com", Email("nonsense"): "n•••",
		Phone("+821055550101"): "•••0101", Phone("0101") + ".": "•••.",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
