package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
)

// manyLots takes a worker several pages. With the order and its lot, they are the items that move.
const (
	manyLots  = 5000
	manyItems = manyLots + 2
)

func TestAWorkerIsKilledHalfway(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		api := balance(t, s.serve("--workers", "0").Client)
		worker := s.start("worker")
		p := s.catchHalfway(api, worker, func(*pair) bool { return true })
		worker.kill()
		p.Post(p.refund(500)).Expect(http.StatusAccepted)

		worker = s.start("worker")
		p.await(merge.Completed)
		p.expect(manyLots+550, manyLots+550)
		p.undo()
		p.await(merge.Reverted)
		p.expect(manyLots+50, 500)
		p.expectJournal(manyItems)

		s.underTraffic(api, func() {
			worker.kill()
			s.start("worker")
		})
	})
}

func TestAWorkerIsPausedPastItsLease(t *testing.T) {
	t.Parallel()
	for name, inside := range map[string]bool{"between transactions": false, "inside a transaction": true} {
		t.Run(name, func(t *testing.T) {
			eachSite(t, func(t *testing.T, s *site) {
				api := balance(t, s.serve("--workers", "0").Client)
				db, sleeper := s.open(), s.start("worker")
				p := s.catchHalfway(api, sleeper, func(p *pair) bool { return isLocked(t, db, p.merge) == inside })
				relief := s.start("worker", "--drain")
				if inside && !store.IsPostgres(s.db) {
					// Nobody can take SQLite's lock from a live process, so writes wait until it wakes.
					time.Sleep(merge.LeaseTime)
					expectBalance(p.Client, p.target, manyLots+600)
					sleeper.signal(syscall.SIGCONT)
				}
				accepted(p.Client, p.Post(p.refund(500)))
				relief.wait().expect(0)
				p.expect(manyLots+550, manyLots+550)

				// It wakes believing that it is to move the lots, which are now to go back.
				p.undo()
				sleeper.signal(syscall.SIGCONT)
				p.await(merge.Reverted)
				sleeper.stop().expect(0)
				p.expect(manyLots+50, 500)
				p.expectJournal(manyItems)
				s.verify()
			})
		})
	}
}

// catchHalfway starts a large merge, and lets the worker run for moments until it is stopped in the
// middle of that, where suits says. If the worker gets through, it is given another.
func (s *site) catchHalfway(api *balancer, worker *process, suits func(*pair) bool) *pair {
	for range 20 {
		worker.signal(syscall.SIGCONT)
		p := newPair(api.Client, manyLots)
		p.Propose(p.merge, p.source, p.target)
		preview := p.Preview(p.merge)
		// On SQLite the worker may be stopped with the write lock, so this must not be waited for.
		confirmed := make(chan struct{})
		go func() {
			defer close(confirmed)
			p.Confirm(p.merge, preview).Expect(http.StatusAccepted)
		}()
		for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
			worker.pause()
			state := p.Merge(p.merge).State
			if state == merge.Transferring && suits(p) && p.Merge(p.merge).State == state {
				<-confirmed
				return p
			}
			if worker.signal(syscall.SIGCONT); state == merge.Completed {
				break
			}
			time.Sleep(time.Millisecond)
		}
		<-confirmed
	}
	s.t.Fatal("the worker was never caught halfway")
	return nil
}

// pause sends SIGSTOP, and waits until every thread has stopped.
func (p *process) pause() {
	p.signal(syscall.SIGSTOP)
	eventually(p.t, "the process stops", func() bool {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", p.command.Process.Pid))
		for _, thread := range threads {
			if stat, _ := os.ReadFile(thread); !strings.Contains(string(stat), ") T ") {
				return false
			}
		}
		return true
	})
}

// isLocked reports whether some transaction keeps others from writing to the merge.
func isLocked(t *testing.T, db *store.DB, mergeID string) bool {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	err := db.Write(ctx, func(tx *store.Tx) error {
		tx.Merges.Get(id.Merge(mergeID))
		return nil
	})
	if !ledger.Transient(err) {
		check(t, err)
	}
	return err != nil
}
