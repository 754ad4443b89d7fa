package cli

import (
	"io"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// progressBars shows a bar for each stage of a long command, on a terminal only.
type progressBars struct {
	display *mpb.Progress // nil off a terminal
	bars    []*mpb.Bar
}

func newProgressBars(w io.Writer) *progressBars {
	if !isTerminal(w) {
		return &progressBars{}
	}
	return &progressBars{display: mpb.New(mpb.WithOutput(w), mpb.WithWidth(40))}
}

// start adds a bar, and returns a function that advances it from any goroutine.
func (p *progressBars) start(stage string, total int64) (advance func(done int)) {
	if p.display == nil {
		return func(int) {}
	}
	bar := p.display.AddBar(total,
		mpb.PrependDecorators(decor.Name(printable(stage), decor.WCSyncSpaceR)),
		mpb.AppendDecorators(decor.Percentage(decor.WCSyncSpace), decor.Elapsed(decor.ET_STYLE_GO, decor.WCSyncSpace)),
	)
	p.bars = append(p.bars, bar)
	return bar.IncrBy
}

// close stops the bars where they are. Call it before printing anything else.
func (p *progressBars) close() {
	if p.display == nil {
		return
	}
	for _, bar := range p.bars {
		bar.Abort(false)
	}
	p.display.Wait()
}
