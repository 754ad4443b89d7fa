package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"sync"

	"github.com/onefold/onefold/internal/testdb"
)

// A cluster is a PostgreSQL server on which a benchmark makes its databases.
type cluster interface {
	CreateDatabase() (name string, err error)
	URL(name string) string
	CPUSeconds() float64
	Close()
}

// openCluster returns the server at the URL, or starts a durable one if that is empty.
func openCluster(location string) (cluster, error) {
	if location == "" {
		return testdb.Start(testdb.Options{Durable: true, Settings: []string{"shared_buffers=1GB", "max_wal_size=8GB"}})
	}
	parsed, err := url.Parse(location)
	if err != nil || parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" {
		return nil, errors.New("--postgres is not a URL: write postgres://USER@HOST:PORT/DATABASE")
	}
	return &givenCluster{location: *parsed}, nil
}

// A givenCluster is someone else's. It is left as it was found.
type givenCluster struct {
	location url.URL

	mu      sync.Mutex
	created []string
}

func (c *givenCluster) exec(sql string) error {
	_, err := measure(exec.CommandContext(context.Background(), "psql", "-qc", sql, c.location.String()))
	return err
}

func (c *givenCluster) CreateDatabase() (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	name := fmt.Sprint("onefold_bench_", rand.Uint32())
	err := c.exec("CREATE DATABASE " + name)
	if err == nil {
		c.created = append(c.created, name)
	}
	return name, err
}

func (c *givenCluster) URL(name string) string {
	location := c.location
	location.Path = "/" + name
	return location.String()
}

// CPUSeconds cannot be known from here.
func (*givenCluster) CPUSeconds() float64 { return math.NaN() }

func (c *givenCluster) Close() {
	for _, name := range c.created {
		if err := c.exec("DROP DATABASE " + name + " WITH (FORCE)"); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
	}
}
