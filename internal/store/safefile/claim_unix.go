//go:build unix

package safefile

import (
	"os"

	"github.com/gofrs/flock"
)

// lockOf returns a draft's lock, which the system drops when its process dies.
func lockOf(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_WRONLY)) }

func claim(path string) (release func()) {
	lock := lockOf(path)
	_ = lock.Lock() // where locks do not work, nothing is swept either
	return func() { _ = lock.Unlock() }
}

func removeIfAbandoned(path string) {
	lock := lockOf(path)
	if locked, _ := lock.TryLock(); locked {
		_ = os.Remove(path)
		_ = lock.Unlock()
	}
}
