package testdb

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	loopback     = "127.0.0.1"
	role         = "onefold"
	patience     = time.Minute
	portAttempts = 5
)

// ErrAbsent means that a program is not installed.
var ErrAbsent = errors.New("not installed")

// sweep waits for its input to close, which the kernel does even if this process is killed. Then it
// stops the daemon, if that still runs, and removes its folder.
const sweep = `read _; [ -f "$0/pid" ] && kill -QUIT "$(cat "$0/pid")" && sleep 1; rm -rf "$0"`

// A daemon is a server on loopback, and a folder of its own.
type daemon struct {
	dir         string
	port        int
	commandLine func() ([]string, error)
	// ping connects, as to PostgreSQL unless it is replaced.
	ping       func(context.Context) error
	attributes *syscall.SysProcAttr

	process *os.Process
	exited  chan struct{}
	sweeper *exec.Cmd
	alive   io.Closer
}

func newDaemon(parent string) (d *daemon, err error) {
	d = &daemon{}
	d.ping = d.pingPostgres
	if d.dir, err = os.MkdirTemp(parent, "onefold-testdb-"); err != nil {
		return nil, err
	}
	d.sweeper = exec.Command("sh", "-c", sweep, d.dir)
	d.sweeper.SysProcAttr = detached()
	if d.alive, err = d.sweeper.StdinPipe(); err == nil {
		err = d.sweeper.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(d.dir))
	}
	if d.attributes, err = unprivileged(d.dir); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Address returns the host and port that it listens on.
func (d *daemon) Address() string { return net.JoinHostPort(loopback, strconv.Itoa(d.port)) }

// URL returns the location of one of its databases.
func (d *daemon) URL(database string) string {
	return fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", role, d.Address(), database)
}

func (d *daemon) command(program string, arguments ...string) *exec.Cmd {
	command := exec.Command(program, arguments...)
	command.Dir, command.SysProcAttr = d.dir, d.attributes
	return command
}

// start runs the program on a free port, and on another if someone took that one meanwhile.
func (d *daemon) start() (err error) {
	for range portAttempts {
		if d.port, err = freePort(); err == nil {
			if err = d.run(); err == nil {
				return nil
			}
		}
	}
	d.Close()
	return err
}

// Restart runs the program again after Kill, on the same files and port.
func (d *daemon) Restart() (err error) {
	// PostgreSQL refuses to start until the last killed process has let go of its shared memory.
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err = d.run(); err == nil {
			break
		}
	}
	return err
}

// run starts the program, and waits until it takes connections.
func (d *daemon) run() error {
	line, err := d.commandLine()
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(d.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	command := d.command(line[0], line[1:]...)
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return err
	}
	pidFile, exited := filepath.Join(d.dir, "pid"), make(chan struct{})
	d.process, d.exited = command.Process, exited
	err = os.WriteFile(pidFile, []byte(strconv.Itoa(d.process.Pid)), 0o600)
	go func() {
		_ = command.Wait()
		_ = os.Remove(pidFile)
		close(exited)
	}()
	if err == nil {
		err = d.awaitConnection()
	}
	if err != nil {
		d.stop()
		output, _ := os.ReadFile(log.Name())
		return fmt.Errorf("start %s: %w\n%s", line[0], err, output)
	}
	return nil
}

func (d *daemon) awaitConnection() error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		err := d.ping(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-d.exited:
			return errors.New("it exited")
		case <-ctx.Done():
			return err
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (d *daemon) pingPostgres(ctx context.Context) error {
	conn, err := pgconn.Connect(ctx, d.URL("postgres"))
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// Kill ends the program and all its children with SIGKILL, and keeps its files.
func (d *daemon) Kill() {
	killFamily(d.process)
	<-d.exited
}

func (d *daemon) stop() {
	if d.process != nil {
		_ = d.process.Signal(syscall.SIGQUIT)
		<-d.exited
	}
}

// Close stops the program at once, and removes its files.
func (d *daemon) Close() {
	d.stop()
	_ = d.alive.Close()
	_ = d.sweeper.Wait()
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// findProgram looks on the PATH, and then in the folders that match a pattern.
func findProgram(name, folders string) (string, error) {
	if path, err := exec.LookPath(name); err == nil {
		return filepath.EvalSymlinks(path)
	}
	if paths, _ := filepath.Glob(filepath.Join(folders, name)); len(paths) > 0 {
		return paths[len(paths)-1], nil
	}
	return "", fmt.Errorf("%s is %w", name, ErrAbsent)
}
