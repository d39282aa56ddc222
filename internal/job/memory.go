package job

import (
	"fmt"
	"runtime"
)

// MemoryLimit is what one run may plan to take. A browser gives a page much less than a desktop has.
func MemoryLimit() int64 {
	if runtime.GOARCH == "wasm" {
		return 1 << 30
	}
	return 6 << 30
}

// CheckMemory refuses a run that would not fit, with the figures and some advice.
func CheckMemory(bytes int64, what, advice string) error {
	if bytes <= MemoryLimit() {
		return nil
	}
	gigabytes := float64(bytes) / (1 << 30)
	return fmt.Errorf("%s would take %.1f GB, and the limit is %d GB; %s", what, gigabytes, MemoryLimit()>>30, advice)
}
