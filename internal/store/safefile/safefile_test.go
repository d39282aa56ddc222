package safefile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/store/safefile"
)

func writing(text string, outcome error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, outcome)
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map é.toml")
	if err := safefile.Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	failing := writing(strings.Repeat("new", 1<<16), io.ErrShortWrite)
	if err := safefile.Write(path, failing); !errors.Is(err, io.ErrShortWrite) {
		t.Fatal(err)
	}
	got := gridtest.Must(safefile.Read(path))
	left := gridtest.Must(os.ReadDir(filepath.Dir(path)))
	if string(got) != "old" || len(left) != 1 {
		t.Errorf("the file holds %.9q, beside %v", got, left)
	}
}

func TestALinkIsFollowedAndPermissionsStay(t *testing.T) {
	folder := t.TempDir()
	target := filepath.Join(folder, "target")
	link := filepath.Join(folder, "link")
	if os.WriteFile(target, nil, 0o600) != nil || !gridtest.Symlink(target, link) {
		t.Skip("this system has no symbolic links")
	}
	mode := gridtest.Must(os.Stat(target)).Mode() // Windows keeps less of it than was asked for
	if err := safefile.Write(link, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	if info := gridtest.Must(os.Stat(target)); info.Size() != 3 || info.Mode() != mode {
		t.Errorf("the target has %d bytes and mode %v", info.Size(), info.Mode())
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	file := gridtest.Must(os.Create(filepath.Join(t.TempDir(), "huge")))
	defer file.Close()
	if err := file.Truncate(safefile.MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := safefile.Read(file.Name()); err == nil || !strings.Contains(err.Error(), "640 MB") {
		t.Error(err)
	}
}

func TestOnlyAbandonedDraftsAreSwept(t *testing.T) {
	folder := t.TempDir()
	abandoned := filepath.Join(folder, ".pathlab-KILLED.draft")
	long := time.Now().Add(-time.Hour)
	if os.WriteFile(abandoned, nil, 0o644) != nil || os.Chtimes(abandoned, long, long) != nil {
		t.Fatal("cannot leave a draft")
	}
	path := filepath.Join(folder, "a.txt")
	live := gridtest.Must(safefile.Create(path))
	safefile.SweepBeside(path)
	if err := safefile.Complete(live, writing("whole", nil)); err != nil {
		t.Fatal(err)
	}
	if left := gridtest.Must(os.ReadDir(folder)); len(left) != 1 || left[0].Name() != "a.txt" {
		t.Errorf("the folder holds %v", left)
	}
}
