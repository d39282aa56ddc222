package release

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
)

// writeNote stands in for the compiler, which the end-to-end tests run.
func writeNote(folder string, p platform, _ string) error {
	if err := os.Mkdir(folder, 0o777); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "note"), []byte(p.goos), 0o666),
		os.WriteFile(filepath.Join(folder, p.programName()), []byte(p.goarch), 0o666),
	)
}

func readZipped(archive []byte, name string) []byte {
	files := gridtest.Must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
	return gridtest.Must(fs.ReadFile(files, name))
}

func readTarred(archive []byte, name string) []byte {
	files := tar.NewReader(gridtest.Must(gzip.NewReader(bytes.NewReader(archive))))
	for gridtest.Must(files.Next()).Name != name {
		continue
	}
	return gridtest.Must(io.ReadAll(files))
}

func TestEachPlatformGetsAnArchiveAndAChecksum(t *testing.T) {
	t.Chdir("../../..")
	out := t.TempDir()
	platforms := gridtest.Must(parsePlatforms([]string{"linux/arm64", "windows/amd64", "web"}))
	if err := distribute(out, "v1", platforms, writeNote); err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	for _, c := range []struct {
		folder, extension, note, wheel string
		read                           func([]byte, string) []byte
	}{
		{folder: "pathlab-v1-linux-arm64", extension: ".tar.gz", note: "linux", read: readTarred, wheel: "aarch64"},
		{folder: "pathlab-v1-windows-amd64", extension: ".zip", note: "windows", read: readZipped, wheel: "win_amd64"},
		{folder: "pathlab-v1-web", extension: ".zip", note: "js", read: readZipped},
	} {
		archive := gridtest.Must(os.ReadFile(filepath.Join(out, c.folder+c.extension)))
		if note := c.read(archive, c.folder+"/note"); string(note) != c.note {
			t.Errorf("%s holds the note %q", c.folder, note)
		}
		fmt.Fprintf(&want, "%x  %s\n", sha256.Sum256(archive), c.folder+c.extension)
		if c.wheel != "" {
			path := gridtest.Must(filepath.Glob(filepath.Join(out, "*"+c.wheel+".whl")))[0]
			fmt.Fprintf(&want, "%x  %s\n", sha256.Sum256(gridtest.Must(os.ReadFile(path))), filepath.Base(path))
		}
	}
	sums := gridtest.Must(os.ReadFile(filepath.Join(out, "SHA256SUMS")))
	if string(sums) != want.String() {
		t.Errorf("the checksums are\n%s, want\n%s", sums, &want)
	}
}

func TestAFailedBuildLeavesNoArchive(t *testing.T) {
	out := t.TempDir()
	failure := errors.New("it does not compile")
	err := distribute(out, "v1", []platform{browser}, func(string, platform, string) error { return failure })
	left := gridtest.Must(os.ReadDir(out))
	if !errors.Is(err, failure) || len(left) > 0 {
		t.Errorf("got %v, and %v was left", err, left)
	}
}

func TestABadCommandOrPlatformIsAnError(t *testing.T) {
	out := t.TempDir()
	if Run("publish", Config{Out: out}) == nil {
		t.Error("an unknown command was accepted")
	}
	for _, platforms := range [][]string{nil, {"linux"}, {"web", "linux/"}} {
		err := Run("dist", Config{Out: out, Platforms: platforms})
		if err == nil || !strings.Contains(err.Error(), "platform") {
			t.Errorf("%q gave %v", platforms, err)
		}
	}
}
