package release

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"pathlab/internal/store/safefile"
)

// wheelTags has each platform's name among Python's wheels. Those for macOS name the oldest that Go runs on.
var wheelTags = map[platform]string{
	{goos: "linux", goarch: "amd64"}:   "manylinux2014_x86_64",
	{goos: "linux", goarch: "arm64"}:   "manylinux2014_aarch64",
	{goos: "darwin", goarch: "amd64"}:  "macosx_12_0_x86_64",
	{goos: "darwin", goarch: "arm64"}:  "macosx_12_0_arm64",
	{goos: "windows", goarch: "amd64"}: "win_amd64",
	{goos: "windows", goarch: "arm64"}: "win_arm64",
}

// programFolder is where the Python package looks for the program.
const programFolder = "pathlab/bin/"

// project is the table of that name in pyproject.toml.
type project struct {
	Name, Version, Description, License string
	RequiresPython                      string `toml:"requires-python"`
	Dependencies                        []string
	Extras                              map[string][]string `toml:"optional-dependencies"`
}

func (p project) metadata() []byte {
	text := fmt.Appendf(nil, "Metadata-Version: 2.1\nName: %s\nVersion: %s\nSummary: %s\nLicense: %s\n",
		p.Name, p.Version, p.Description, p.License)
	text = fmt.Appendf(text, "Requires-Python: %s\n", p.RequiresPython)
	for _, dependency := range p.Dependencies {
		text = fmt.Appendf(text, "Requires-Dist: %s\n", dependency)
	}
	for _, extra := range slices.Sorted(maps.Keys(p.Extras)) {
		text = fmt.Appendf(text, "Provides-Extra: %s\n", extra)
		for _, dependency := range p.Extras[extra] {
			text = fmt.Appendf(text, "Requires-Dist: %s; extra == %q\n", dependency, extra)
		}
	}
	return text
}

// wheel is the Python package for one platform. It is written here, and not by a Python tool, so that
// a release needs only Go.
type wheel struct {
	name  string
	info  string // the folder of its metadata
	files map[string][]byte
}

// newWheel returns a wheel that holds only its metadata.
func newWheel(p platform) (*wheel, error) {
	if wheelTags[p] == "" {
		return nil, fmt.Errorf("there is no wheel for %s/%s", p.goos, p.goarch)
	}
	var pyproject struct{ Project project }
	text, textErr := os.ReadFile("python/pyproject.toml")
	licence, licenceErr := os.ReadFile("LICENSE")
	if err := errors.Join(textErr, licenceErr, toml.Unmarshal(text, &pyproject)); err != nil {
		return nil, err
	}
	stem := strings.ReplaceAll(pyproject.Project.Name, "-", "_") + "-" + pyproject.Project.Version
	tag := "py3-none-" + wheelTags[p]
	w := &wheel{name: stem + "-" + tag + ".whl", info: stem + ".dist-info/"}
	const format = "Wheel-Version: 1.0\nGenerator: pathlab\nRoot-Is-Purelib: false\n"
	w.files = map[string][]byte{
		w.info + "METADATA": pyproject.Project.metadata(),
		w.info + "LICENSE":  licence,
		w.info + "WHEEL":    []byte(format + "Tag: " + tag + "\n"),
	}
	return w, nil
}

// packageWheel returns the wheel of the package and a program that has been built.
func packageWheel(p platform, program string) (*wheel, error) {
	w, err := newWheel(p)
	if err != nil {
		return nil, err
	}
	python := os.DirFS("python")
	sources, err := fs.Glob(python, "pathlab/*.py")
	if err != nil {
		return nil, err
	}
	for _, name := range append(sources, "pathlab/py.typed") {
		w.files[name], err = fs.ReadFile(python, name)
		if err != nil {
			return nil, err
		}
	}
	w.files[programFolder+p.programName()], err = os.ReadFile(program)
	return w, err
}

func (w *wheel) write(out io.Writer) error {
	archive := zip.NewWriter(out)
	var record bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(w.files)) {
		data := w.files[name]
		digest := sha256.Sum256(data)
		fmt.Fprintf(&record, "%s,sha256=%s,%d\n", name, base64.RawURLEncoding.EncodeToString(digest[:]), len(data))
		if err := addToWheel(archive, name, data); err != nil {
			return err
		}
	}
	fmt.Fprintf(&record, "%sRECORD,,\n", w.info)
	return errors.Join(addToWheel(archive, w.info+"RECORD", record.Bytes()), archive.Close())
}

func addToWheel(archive *zip.Writer, name string, data []byte) error {
	earliest := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) // the same sources make the same wheel
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: earliest}
	header.SetMode(0o644)
	if strings.HasPrefix(name, programFolder) {
		header.SetMode(0o755)
	}
	file, err := archive.CreateHeader(header)
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}

var thisPlatform = platform{goos: runtime.GOOS, goarch: runtime.GOARCH}

// buildWheel writes the wheel for this machine, as `pip install` asks.
func buildWheel(out, version string) error {
	scratch, err := os.MkdirTemp("", "pathlab-wheel")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	program, err := compile(scratch, thisPlatform, version)
	if err != nil {
		return err
	}
	w, err := packageWheel(thisPlatform, program)
	if err != nil {
		return err
	}
	return w.save(out)
}

// buildEditable builds the program into the checkout's package, and writes a wheel that only points there.
func buildEditable(out, version string) error {
	w, err := newWheel(thisPlatform)
	if err != nil {
		return err
	}
	python, err := filepath.Abs("python")
	if err != nil {
		return err
	}
	if _, err := compile(filepath.Join(python, programFolder), thisPlatform, version); err != nil {
		return err
	}
	w.files["pathlab.pth"] = []byte(python + "\n")
	return w.save(out)
}

func (w *wheel) save(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(folder, w.name), w.write)
}
