package safefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Output is a file that a command will write, with the flag that asked for it.
type Output struct{ Flag, Path string }

// CheckDistinct refuses an output that would replace an input or another output, however the paths are spelt.
func CheckDistinct(inputs []string, outputs []Output) error {
	for i, out := range outputs {
		for _, in := range inputs {
			if sameFile(in, out.Path) {
				const format = "--%s would write %s over the input %s; choose another name"
				return fmt.Errorf(format, out.Flag, out.Path, in)
			}
		}
		for _, other := range outputs[:i] {
			if sameFile(other.Path, out.Path) {
				const format = "--%s and --%s would both write %s; give each its own name"
				return fmt.Errorf(format, other.Flag, out.Flag, out.Path)
			}
		}
	}
	return nil
}

// sameFile reports whether writing to one path would change what is at the other. Neither need exist yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB) && !isStream(infoA)
	}
	a, b = resolve(a), resolve(b)
	if a == b {
		return true
	}
	// Many disks ignore the case of a name, and there is no telling until the file exists.
	bothNew := errA != nil && errB != nil
	sameName := strings.EqualFold(filepath.Base(a), filepath.Base(b))
	return bothNew && sameName && sameFile(filepath.Dir(a), filepath.Dir(b))
}

// resolve returns the absolute path with every link followed, as far as the path exists.
func resolve(path string) string {
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd() // without it, paths are compared as they are
		// Not filepath.Join, which would take link/.. for the folder that holds the link.
		path = here + string(filepath.Separator) + path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	folder, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if folder == "" || name == "" {
		return filepath.Clean(path)
	}
	return filepath.Join(resolve(folder), name)
}
