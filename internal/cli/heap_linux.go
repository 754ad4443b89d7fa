package cli

import "syscall"

// preferHugePages is only advice, so a kernel that declines it changes nothing but speed.
func preferHugePages(block []byte) { _ = syscall.Madvise(block, syscall.MADV_HUGEPAGE) }
