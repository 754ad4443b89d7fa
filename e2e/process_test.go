package e2e

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// maxLogBytes is how much of a process's standard error a failed test shows.
const maxLogBytes = 4000

// A process is a running onefold. It is killed when the test ends.
type process struct {
	t              *testing.T
	command        *exec.Cmd
	stdout, stderr transcript
	exited         chan struct{}
}

// start runs a command in the background.
func (s *site) start(args ...string) *process {
	s.t.Helper()
	p := &process{t: s.t, command: exec.Command(binary, args...), exited: make(chan struct{})}
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "ONEFOLD_") })
	p.command.Env = append(env, "ONEFOLD_DB="+s.db, "ONEFOLD_KEY_FILE="+s.keyFile)
	p.command.Dir, p.command.Stdout, p.command.Stderr = s.dir, &p.stdout, &p.stderr
	p.command.SysProcAttr = endWithTests()
	check(s.t, p.command.Start())
	go func() {
		_ = p.command.Wait()
		close(p.exited)
	}()
	s.t.Cleanup(func() {
		p.kill()
		if log := p.stderr.String(); s.t.Failed() && log != "" {
			s.t.Logf("onefold %s:\n%s", strings.Join(args, " "), log[max(0, len(log)-maxLogBytes):])
		}
	})
	return p
}

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	check(p.t, p.command.Process.Signal(signal))
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended already
	<-p.exited
}

// stop asks the process to end, and waits for that.
func (p *process) stop() result {
	p.t.Helper()
	p.signal(syscall.SIGTERM)
	return p.wait()
}

func (p *process) ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *process) wait() result {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatalf("onefold %q did not exit", p.command.Args[1:])
	}
	return result{p.t, p.command.Args[1:], p.command.ProcessState.ExitCode(), p.stdout.String(), p.stderr.String()}
}

// A result is how a command ended.
type result struct {
	t              *testing.T
	args           []string
	status         int
	stdout, stderr string
}

// expect fails the test unless the command exited with the status, and its standard error has each
// of the phrases.
func (r result) expect(status int, phrases ...string) result {
	r.t.Helper()
	if r.status != status || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(r.stderr, phrase) }) {
		r.t.Fatalf("onefold %q exited %d, want %d and %q:\n%s%s", r.args, r.status, status, phrases, r.stdout, r.stderr)
	}
	return r
}

// A transcript is output that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(more []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(more)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}
