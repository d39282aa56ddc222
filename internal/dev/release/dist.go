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

// distribute writes an archive for each platform, and a file of their checksums.
func distribute(out, version string, platforms []platform, fill assembler) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, p := range platforms {
		file := p.folderName(version) + p.format().extension
		digest := sha256.New()
		err := safefile.Write(filepath.Join(out, file), func(w io.Writer) error {
			return writeArchive(io.MultiWriter(w, digest), p, version, fill)
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", digest.Sum(nil), file)
		log.Print(filepath.Join(out, file))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

func writeArchive(w io.Writer, p platform, version string, fill assembler) error {
	scratch, err := os.MkdirTemp("", "pathlab-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := fill(filepath.Join(scratch, p.folderName(version)), p, version); err != nil {
		return err
	}
	return p.format().write(w, os.DirFS(scratch))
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

func assembleNative(folder string, p platform, version string) error {
	program := filepath.Join(folder, "pathlab")
	if p.goos == "windows" {
		program += ".exe"
	}
	if err := web.Compile(program, p.goos, p.goarch, "-X pathlab/internal/cli.release="+version); err != nil {
		return err
	}
	for _, name := range []string{"docs", "studies", "slurm"} {
		if err := os.CopyFS(filepath.Join(folder, name), os.DirFS(name)); err != nil {
			return err
		}
	}
	return nil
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
