package cli

import (
	"io"
	"log/slog"
	"os"

	"github.com/mattn/go-isatty"

	"github.com/onefold/onefold/internal/logs"
)

// logFlags are the flags of every command that stays up.
type logFlags struct {
	LogLevel  string `default:"info" enum:"debug,info,warn,error" help:"One of: ${enum}. At debug, every request is logged."`
	LogFormat string `default:"auto" enum:"auto,text,json" help:"One of: ${enum}. Auto is text on a terminal, and JSON elsewhere."`
}

var logLevels = map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}

// logTo sends the whole process's log to w.
func (f logFlags) logTo(w io.Writer) {
	options := &slog.HandlerOptions{Level: logLevels[f.LogLevel]}
	var out slog.Handler = slog.NewJSONHandler(w, options)
	if f.LogFormat == "text" || f.LogFormat == "auto" && isTerminal(w) {
		out = slog.NewTextHandler(w, options)
	}
	slog.SetDefault(logs.New(out))
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}
