//go:build !unix

package safefile

import (
	"os"
	"time"
)

// claim has nothing to do, since Windows refuses to remove a file that is open.
func claim(string) (release func()) { return func() {} }

// removeIfAbandoned spares a young draft, which may be closed and just about to be renamed.
func removeIfAbandoned(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Minute {
		_ = os.Remove(path)
	}
}
