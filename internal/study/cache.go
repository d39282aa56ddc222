package study

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
)

// cache is the folder of finished runs. Each has a file of its own, so shards can share it with no lock.
type cache struct {
	folder string
	build  [sha256.Size]byte
}

const cacheFolder = "runs"

// buildDigest identifies the program itself, since another build may give another result.
var buildDigest = sync.OnceValues(func() (digest [sha256.Size]byte, err error) {
	path, err := os.Executable()
	if err != nil {
		return digest, err
	}
	program, err := os.Open(path)
	if err != nil {
		return digest, err
	}
	defer program.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, program)
	return [sha256.Size]byte(hash.Sum(nil)), err
})

// openCache makes the folder if need be. It refuses one whose files a summary would replace, unless a study
// wrote them.
func openCache(out string) (cache, error) {
	c := cache{folder: filepath.Join(out, cacheFolder)}
	if _, err := os.Stat(c.folder); err != nil {
		for _, name := range SummaryFiles {
			if _, err := os.Stat(filepath.Join(out, name)); err == nil {
				return c, setting.Errorf("out", "%s holds a %s that no study wrote; choose another folder", out, name)
			}
		}
	}
	if err := os.MkdirAll(c.folder, 0o777); err != nil {
		return c, fmt.Errorf("cannot make the folder for --out: %w", err)
	}
	var err error
	c.build, err = buildDigest()
	return c, err
}

// pathOf names a run's file after all that decides its result: the whole setup, and the build.
func (c cache) pathOf(s setup.Setup) string {
	digest := s.Digest()
	key := sha256.Sum256(append(digest[:], c.build[:]...))
	return filepath.Join(c.folder, fmt.Sprintf("%.12x.json", key))
}

// readRow returns nil for a file that is missing or damaged, so that the run is made again.
func readRow(path string) row {
	var r row
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &r) != nil || r[successField] == nil {
		return nil
	}
	return r
}

func writeRow(path string, r row) error {
	return safefile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(r) })
}
