package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

type soakBenchmark struct {
	siteFlags
	For     time.Duration `default:"20m" help:"How long to run."`
	Stories float64       `default:"2" help:"Customers' stories to start a second. Each is about 40 requests, with a merge and its undo."`
}

const (
	soakSamples   = 120
	soakCustomers = 8
	soakMiB       = 1 << 20
)

// A vital is a metric that must stay flat: within a tenth, and a little noise.
type vital struct {
	name, metric string
	unit, noise  float64
	samples      series
}

func (b *soakBenchmark) Run(ctx context.Context) error {
	vitals := []*vital{
		{name: "live heap, MiB", metric: "go_gc_heap_live_bytes", unit: soakMiB, noise: 1},
		{name: "resident memory, MiB", metric: "process_resident_memory_bytes", unit: soakMiB, noise: 4},
		{name: "goroutines", metric: "go_goroutines", unit: 1, noise: 4},
		{name: "open files", metric: "process_open_fds", unit: 1, noise: 4},
	}
	return withSite(ctx, b.siteFlags, func(s *site) error {
		if err := s.serve(); err != nil {
			return err
		}
		if b.SQLite {
			if _, err := s.drive(1, times(fillBatches), fillCache); err != nil {
				return err
			}
		}
		group, running := errgroup.WithContext(ctx)
		var told burst
		group.Go(func() (err error) {
			pace, more := rate.NewLimiter(rate.Limit(b.Stories), 1), during(b.For)
			// Each story dials anew, so that connections come and go too.
			told, err = s.drive(soakCustomers, func(n int) bool { return pace.Wait(running) == nil && more(n) }, func(_ *connection, n int) error {
				return s.tell(n)
			})
			return err
		})
		group.Go(func() error { return s.watch(running, b.For/soakSamples, vitals) })
		if err := group.Wait(); err != nil {
			return err
		}
		_, err := s.verify()
		if err == nil {
			fmt.Printf("%d stories in %s, and the books verify.\n", len(told.latencies), b.For)
		}
		return errors.Join(err, judge(vitals))
	})
}

// fillBatches makes a database larger than SQLite's page cache. That is part of the server's memory, and
// at the soak's pace it would otherwise be filling for an hour, and look like a leak.
const fillBatches = 100

// fillCache writes about half a mebibyte.
func fillCache(c *connection, n int) error {
	account := fmt.Sprint("filler", n)
	products, events := make([]string, 10), make([]string, 100)
	for i := range products {
		products[i] = fmt.Sprintf(`"%0200d"`, i)
	}
	for i := range events {
		events[i] = fmt.Sprintf(`{"id":"%s-%d","type":"order.paid","account_id":%[1]q,"data":{"order_id":"%[1]s-%[2]d","amount":1,"currency":"USD","products":[%s]}}`,
			account, i, strings.Join(products, ","))
	}
	if err := c.call("PUT /v1/accounts/"+account, "{}", nil); err != nil {
		return err
	}
	return c.call("POST /v1/events/batch", `{"events":[`+strings.Join(events, ",")+"]}", nil)
}

func (s *site) watch(ctx context.Context, every time.Duration, vitals []*vital) error {
	ticks := time.Tick(every)
	for range soakSamples {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticks:
		}
		if err := s.sample(ctx, vitals); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) sample(ctx context.Context, vitals []*vital) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.address+"/metrics", nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+s.key)
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(answer.Body)
	for _, v := range vitals {
		found := families[v.metric].GetMetric()
		if len(found) == 0 {
			return errors.Join(err, fmt.Errorf("/metrics answered %s, without %s", answer.Status, v.metric))
		}
		v.samples = append(v.samples, found[0].GetGauge().GetValue()/v.unit)
	}
	return nil
}

// judge compares the last quarter with the second. The first is left for caches and pools to fill.
func judge(vitals []*vital) (err error) {
	fmt.Println("Median and range in each quarter of the run:")
	for _, v := range vitals {
		quarters := slices.Collect(slices.Chunk(v.samples, soakSamples/4))
		fmt.Printf("%-22s %v\n", v.name, quarters)
		if before, after := quarters[1].median(), quarters[3].median(); after > 1.1*before+v.noise {
			err = errors.Join(err, fmt.Errorf("%s grew from %.1f to %.1f", v.name, before, after))
		}
	}
	return err
}
