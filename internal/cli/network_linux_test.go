package cli

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// afar is an address off loopback. It exists only in the test's own network, which has no way out.
const afar = "192.0.2.1"

// inOwnNetwork runs the test again in a new network namespace, and reports whether this is that run.
func inOwnNetwork(t *testing.T) bool {
	const marker = "TEST_IN_OWN_NETWORK"
	if os.Getenv(marker) == "" {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = []string{marker + "=1", "TMPDIR=" + t.TempDir()}
		again.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		output, err := again.CombinedOutput()
		if _, ran := errors.AsType[*exec.ExitError](err); ran {
			t.Fatalf("%s", output)
		} else if err != nil {
			t.Skip("this system gives no network namespace: ", err)
		}
		return false
	}
	socket := need(unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0))
	defer unix.Close(socket)
	up, alias := need(unix.NewIfreq("lo")), need(unix.NewIfreq("lo:afar"))
	up.SetUint16(unix.IFF_UP)
	need(0, errors.Join(alias.SetInet4Addr(net.ParseIP(afar).To4()), unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, up), unix.IoctlIfreq(socket, unix.SIOCSIFADDR, alias)))
	return true
}

func need[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// certify writes NAME.crt and NAME.key for the address.
func certify(name string) *tls.Config {
	key := need(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	subject := &x509.Certificate{IPAddresses: []net.IP{net.ParseIP(afar)}, NotAfter: time.Now().Add(time.Hour)}
	for path, block := range map[string]*pem.Block{
		name + ".crt": {Type: "CERTIFICATE", Bytes: need(x509.CreateCertificate(rand.Reader, subject, subject, key.Public(), key))},
		name + ".key": {Type: "PRIVATE KEY", Bytes: need(x509.MarshalPKCS8PrivateKey(key))},
	} {
		need(0, os.WriteFile(path, pem.EncodeToMemory(block), 0o600))
	}
	return &tls.Config{Certificates: []tls.Certificate{need(tls.LoadX509KeyPair(name+".crt", name+".key"))}}
}

// A greeting is how a protocol begins, up to where the client would send what is secret. It starts
// TLS if the server offers that and the client asks.
type greeting func(conn net.Conn, offer *tls.Config) (secret []byte, secure bool)

func hear(conn net.Conn, most int) []byte {
	heard := make([]byte, most)
	n, _ := conn.Read(heard)
	return heard[:n]
}

func greetHTTP(conn net.Conn, offer *tls.Config) ([]byte, bool) {
	if offer != nil {
		conn = tls.Server(conn, offer)
	}
	heard := hear(conn, 4096)
	if !strings.HasPrefix(string(heard), "POST") {
		return nil, false
	}
	return heard, offer != nil
}

func greetPostgres(conn net.Conn, offer *tls.Config) ([]byte, bool) {
	const sslRequest = "\x00\x00\x00\x08\x04\xd2\x16\x2f"
	if heard := hear(conn, 4096); string(heard) != sslRequest {
		return heard, false
	}
	if offer == nil {
		_, _ = conn.Write([]byte("N"))
		return hear(conn, 4096), false
	}
	_, _ = conn.Write([]byte("S"))
	return hear(tls.Server(conn, offer), 4096), true
}

func greetMySQL(conn net.Conn, offer *tls.Config) ([]byte, bool) {
	const sslRequestBytes = 36
	abilities := "\x01\x82"
	if offer != nil {
		abilities = "\x01\x8a"
	}
	hello := "\x0a8.0\x00\x01\x00\x00\x0012345678\x00" + abilities + "\x2d\x02\x00\x08\x00\x15" + strings.Repeat("\x00", 10) + "123456789012\x00mysql_native_password\x00"
	_, _ = conn.Write(append([]byte{byte(len(hello)), 0, 0, 0}, hello...))
	heard := hear(conn, sslRequestBytes)
	if len(heard) == 0 || heard[0] != sslRequestBytes-4 {
		return heard, false
	}
	return hear(tls.Server(conn, offer), 4096), true
}

// overhear runs a command against a server at ADDRESS, and says how the client's secrets came.
func overhear(t *testing.T, greet greeting, offer *tls.Config, command string) string {
	listener := need(new(net.ListenConfig).Listen(t.Context(), "tcp", afar+":0"))
	verdict := make(chan string)
	go func() {
		came := "never"
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			if secret, secure := greet(conn, offer); len(secret) > 0 && !secure {
				came = "in the clear"
			} else if len(secret) > 0 && came == "never" {
				came = "under TLS"
			}
			_ = conn.Close()
		}
		verdict <- came
	}()
	var output strings.Builder
	Run(t.Context(), strings.Fields(strings.ReplaceAll(command, "ADDRESS", listener.Addr().String())), &output, &output)
	t.Log(command, ": ", output.String())
	_ = listener.Close()
	return <-verdict
}
