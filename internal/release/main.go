// Release builds what users get. From the top of a checkout:
//
//	go run ./internal/release web     the static site, in dist/web
//	go run ./internal/release serve   the same, served on loopback
//	go run ./internal/release dist    archives for every platform, with checksums, in dist
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"pathlab/internal/dev/web"
	"pathlab/internal/store/safefile"
)

func main() {
	out := flag.String("out", "dist", "the folder to write")
	port := flag.Int("port", 8080, "the port on which to serve")
	platforms := flag.String("platforms", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64 web", "what dist builds")
	flag.Parse()
	log.SetFlags(0)
	site := filepath.Join(*out, "web")
	var err error
	switch flag.Arg(0) {
	case "web":
		err = web.Build(site)
	case "serve":
		if err = web.Build(site); err == nil {
			address := fmt.Sprint("127.0.0.1:", *port)
			log.Printf("Serving on http://%s/", address)
			err = http.ListenAndServe(address, http.FileServer(http.Dir(site)))
		}
	case "dist":
		err = distribute(*out, strings.Fields(*platforms))
	default:
		err = errors.New("say web, serve or dist")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func distribute(out string, platforms []string) error {
	version := "unversioned"
	if described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output(); err == nil {
		version = strings.TrimSpace(string(described))
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range platforms {
		name, digest := "pathlab-"+version+"-"+strings.ReplaceAll(platform, "/", "-"), sha256.New()
		file, pack := name+".tar.gz", writeTar
		if platform == "web" || strings.HasPrefix(platform, "windows") {
			file, pack = name+".zip", writeZip
		}
		err := safefile.Write(filepath.Join(out, file), func(w io.Writer) error {
			stage, err := os.MkdirTemp("", "pathlab-release")
			if err != nil {
				return err
			}
			defer os.RemoveAll(stage)
			if err := assemble(filepath.Join(stage, name), platform, version); err != nil {
				return err
			}
			return pack(io.MultiWriter(w, digest), os.DirFS(stage))
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", digest.Sum(nil), file)
		log.Print(filepath.Join(out, file))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

// assemble fills a folder with what one archive holds.
func assemble(folder, platform, version string) (err error) {
	if goos, goarch, native := strings.Cut(platform, "/"); native {
		program := filepath.Join(folder, "pathlab"+map[string]string{"windows": ".exe"}[goos])
		err = web.Compile(program, goos, goarch, "-X pathlab/internal/cli.release="+version)
		for _, name := range []string{"docs", "studies", "slurm"} {
			err = errors.Join(err, os.CopyFS(filepath.Join(folder, name), os.DirFS(name)))
		}
	} else {
		err = web.Build(folder)
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		text, readErr := os.ReadFile(name)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(folder, name), text, 0o666))
	}
	return err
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
