package cli

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for huge pages under the heap's next bytes, up to half of the machine's
// memory. It is only advice, so a kernel that declines it changes nothing but speed.
func preferHugePages(bytes int64) {
	var machine syscall.Sysinfo_t
	if syscall.Sysinfo(&machine) != nil {
		return
	}
	// The block is never touched. Once it is freed, the heap grows into its addresses.
	block := make([]byte, min(uint64(bytes), uint64(machine.Totalram)*uint64(machine.Unit)/2)) //nolint:unconvert // narrower on 32 bits
	_ = syscall.Madvise(block, syscall.MADV_HUGEPAGE)
	runtime.GC()
}
