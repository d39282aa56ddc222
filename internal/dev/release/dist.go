package release

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"pathlab/internal/dev/web"
	"pathlab/internal/store/safefile"
)

// platform is what one archive runs on.
type platform struct{ goos, goarch string }

var browser = platform{goos: "js", goarch: "wasm"}

func parsePlatforms(names []string) ([]platform, error) {
	if len(names) == 0 {
		return nil, errors.New("name at least one platform")
	}
	var platforms []platform
	for _, name := range names {
		goos, goarch, _ := strings.Cut(name, "/")
		switch {
		case name == "web":
			platforms = append(platforms, browser)
		case goos != "" && goarch != "":
			platforms = append(platforms, platform{goos: goos, goarch: goarch})
		default:
			return nil, fmt.Errorf("%q is not a platform; say web, or one such as linux/amd64", name)
		}
	}
	return platforms, nil
}

// folderName is the name of the archive, and of the one folder in it.
func (p platform) folderName(version string) string {
	if p == browser {
		return "pathlab-" + version + "-web"
	}
	return "pathlab-" + version + "-" + p.goos + "-" + p.goarch
}

func (p platform) programName() string {
	if p.goos == "windows" {
		return "pathlab.exe"
	}
	return "pathlab"
}

// A format is a kind of archive.
type format struct {
	extension string
	write     func(io.Writer, fs.FS) error
}

func (p platform) format() format {
	if p == browser || p.goos == "windows" {
		return format{extension: ".zip", write: writeZip}
	}
	return format{extension: ".tar.gz", write: writeTar}
}

func currentVersion() string {
	described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
	if err != nil {
		return "unversioned"
	}
	return strings.TrimSpace(string(described))
}

// An assembler fills a folder with what one archive holds.
type assembler func(folder string, p platform, version string) error

// distribute writes an archive for each platform, a wheel for each that Python runs on, and a file of their checksums.
func distribute(out, version string, platforms []platform, fill assembler) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	d := &distribution{out: out}
	for _, p := range platforms {
		if err := d.addPlatform(p, version, fill); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(d.sums.String()), 0o666)
}

// distribution is a folder of files, with their checksums so far.
type distribution struct {
	out  string
	sums strings.Builder
}

func (d *distribution) addPlatform(p platform, version string, fill assembler) error {
	scratch, err := os.MkdirTemp("", "pathlab-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	folder := filepath.Join(scratch, p.folderName(version))
	if err := fill(folder, p, version); err != nil {
		return err
	}
	writeArchive := func(w io.Writer) error { return p.format().write(w, os.DirFS(scratch)) }
	err = d.addFile(p.folderName(version)+p.format().extension, writeArchive)
	if err != nil || wheelTags[p] == "" {
		return err
	}
	w, err := packageWheel(p, filepath.Join(folder, p.programName()))
	if err != nil {
		return err
	}
	return d.addFile(w.name, w.write)
}

func (d *distribution) addFile(name string, write func(io.Writer) error) error {
	path := filepath.Join(d.out, name)
	digest := sha256.New()
	if err := safefile.Write(path, func(w io.Writer) error { return write(io.MultiWriter(w, digest)) }); err != nil {
		return err
	}
	fmt.Fprintf(&d.sums, "%x  %s\n", digest.Sum(nil), name)
	log.Print(path)
	return nil
}

// assemble is the assembler of a real release.
func assemble(folder string, p platform, version string) error {
	var err error
	if p == browser {
		err = web.Build(folder)
	} else {
		err = assembleNative(folder, p, version)
	}
	if err != nil {
		return err
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// compile builds the program in a folder, and returns its path.
func compile(folder string, p platform, version string) (string, error) {
	program := filepath.Join(folder, p.programName())
	return program, web.Compile(program, p.goos, p.goarch, "-X pathlab/internal/cli.release="+version)
}

func assembleNative(folder string, p platform, version string) error {
	if _, err := compile(folder, p, version); err != nil {
		return err
	}
	for _, name := range []string{"docs", "studies", "slurm", "python/examples"} {
		if err := os.CopyFS(filepath.Join(folder, name), os.DirFS(name)); err != nil {
			return err
		}
	}
	return os.RemoveAll(filepath.Join(folder, "python/examples/__pycache__")) // the tests leave it
}

func writeTar(w io.Writer, files fs.FS) error {
	zipper := gzip.NewWriter(w)
	archive := tar.NewWriter(zipper)
	return errors.Join(archive.AddFS(files), archive.Close(), zipper.Close())
}

func writeZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
