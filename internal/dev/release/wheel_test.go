package release

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"io/fs"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
)

func TestAWheelHoldsThePackageTheProgramAndATrueRecord(t *testing.T) {
	t.Chdir("../../..")
	w := gridtest.Must(packageWheel(platform{goos: "darwin", goarch: "arm64"}, "main.go"))
	var written bytes.Buffer
	if err := w.write(&written); err != nil {
		t.Fatal(err)
	}
	files := gridtest.Must(zip.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len())))
	record := gridtest.Must(csv.NewReader(gridtest.Must(files.Open(w.info + "RECORD"))).ReadAll())
	if len(record) != len(files.File) {
		t.Errorf("the record has %d rows for %d files", len(record), len(files.File))
	}
	for _, row := range record[:len(record)-1] {
		data := gridtest.Must(fs.ReadFile(files, row[0]))
		digest := sha256.Sum256(data)
		if row[1] != "sha256="+base64.RawURLEncoding.EncodeToString(digest[:]) || row[2] != strconv.Itoa(len(data)) {
			t.Errorf("the record is wrong about %s", row[0])
		}
	}
	modes := map[string]fs.FileMode{
		"pathlab/bin/pathlab": 0o755,
		"pathlab/__init__.py": 0o644,
		"pathlab/py.typed":    0o644,
	}
	for name, want := range modes {
		if mode := gridtest.Must(fs.Stat(files, name)).Mode(); mode != want {
			t.Errorf("%s has the mode %v", name, mode)
		}
	}
	metadata := gridtest.Must(mail.ReadMessage(gridtest.Must(files.Open(w.info + "METADATA")))).Header
	isGymnasium := func(dependency string) bool { return strings.HasPrefix(dependency, "gymnasium") }
	if !slices.ContainsFunc(metadata["Requires-Dist"], isGymnasium) || metadata.Get("Requires-Python") == "" {
		t.Errorf("the metadata is %v", metadata)
	}
	if want := "pathlab_sim-" + metadata.Get("Version") + "-py3-none-macosx_12_0_arm64.whl"; w.name != want {
		t.Errorf("it is named %s, want %s", w.name, want)
	}
}

func TestAPlatformThatPythonLacksHasNoWheel(t *testing.T) {
	if _, err := newWheel(browser); err == nil || !strings.Contains(err.Error(), "js/wasm") {
		t.Errorf("got %v", err)
	}
}
