package console

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
)

// The picture's measures, in pixels, and its bounds.
const (
	nodeWidth, nodeHeight = 148, 48
	columnStep, rowStep   = nodeWidth + 92, nodeHeight + 14
	margin                = 2
	maxNodes, maxDepth    = 16, 3
	maxLabelCells         = 16
)

// A family is a picture of how IDs came to be one account. They flow from left to right, and end in
// the representative.
type family struct {
	Width, Height int
	Nodes         []*node
	// Hidden counts the IDs that did not fit.
	Hidden int
}

type node struct {
	ID    id.Account
	Label string
	X, Y  int
	// Merge led from this ID to the next, along Edge. It is nil for the representative.
	Merge        *merging.Details
	Edge         string
	EdgeX, EdgeY int

	depth   int
	sources []*node
}

func familyOf(o ledger.Summary, merges []merging.Details) family {
	into := map[id.Account][]*merging.Details{}
	for i, m := range slices.Backward(merges) {
		if !m.ConfirmedAt.IsZero() && m.SplitAt.IsZero() {
			into[m.Target] = append(into[m.Target], &merges[i])
		}
	}
	f := family{Nodes: []*node{{ID: o.ID}}}
	for i := 0; i < len(f.Nodes); i++ {
		for _, m := range into[f.Nodes[i].ID] {
			if target := f.Nodes[i]; len(f.Nodes) < maxNodes && target.depth < maxDepth {
				source := &node{ID: m.Source, Merge: m, depth: target.depth + 1}
				target.sources, f.Nodes = append(target.sources, source), append(f.Nodes, source)
			}
		}
	}
	columns := f.Nodes[len(f.Nodes)-1].depth
	rows := f.Nodes[0].arrange(columns, 0)
	f.Width, f.Height = columns*columnStep+nodeWidth+2*margin, (rows-1)*rowStep+nodeHeight+2*margin
	f.Hidden = max(0, len(o.Members)-len(f.Nodes))
	return f
}

// arrange puts n level with the middle of its sources, from a row on, and returns the next free row.
func (n *node) arrange(columns, row int) int {
	n.Label, n.X, n.Y = shorten(string(n.ID)), margin+(columns-n.depth)*columnStep, margin+row*rowStep
	if len(n.sources) == 0 {
		return row + 1
	}
	for _, source := range n.sources {
		row = source.arrange(columns, row)
	}
	n.Y = (n.sources[0].Y + n.sources[len(n.sources)-1].Y) / 2
	for _, source := range n.sources {
		const straight = 50 // leaves room for the label
		x, y := source.X+nodeWidth, source.Y+nodeHeight/2
		bend := (x + straight + n.X - margin) / 2
		source.Edge = fmt.Sprintf("M%d %dh%dC%d %[2]d %[4]d %[5]d %[6]d %[5]dh6", x, y, straight-8, bend, n.Y+nodeHeight/2, n.X-margin-6)
		source.EdgeX, source.EdgeY = x+8, y-7
	}
	return row
}

// shorten keeps both ends of an ID, because SVG's text neither wraps nor clips.
func shorten(text string) string {
	characters, fits := []rune(text), maxLabelCells
	if len(characters) < len(text) {
		fits /= 2 // Hangul is twice as wide
	}
	if len(characters) <= fits {
		return text
	}
	return string(characters[:fits/2]) + "…" + string(characters[len(characters)-fits/2+1:])
}
