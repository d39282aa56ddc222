package mode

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

// CheckMemory refuses a run that would not fit, with the figures.
func CheckMemory(bytes int64, what, mend string) error {
	if bytes <= MemoryLimit() {
		return nil
	}
	return fmt.Errorf("%s would take %.1f GB, and the limit is %d GB; %s", what, float64(bytes)/(1<<30), MemoryLimit()>>30, mend)
}
