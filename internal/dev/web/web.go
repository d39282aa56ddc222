// Package web builds the static folder that runs Pathlab in a browser.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"pathlab/sprites"
)

//go:embed page
var page embed.FS

// Compile builds the program for a platform, from anywhere inside the checkout.
func Compile(out, goos, goarch, linkerFlags string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w "+linkerFlags, "-o", out, "pathlab")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building for %s/%s: %w\n%s", goos, goarch, err, output)
	}
	return nil
}

// Build writes the folder. Every address in it is relative, so it can be served from any path.
func Build(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	program, err := packedProgram(filepath.Join(folder, "pathlab.wasm"))
	if err != nil {
		return err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	runtime, runtimeErr := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	script, scriptErr := page.ReadFile("page/pathlab.js")
	var index, icon bytes.Buffer
	err = errors.Join(runtimeErr, scriptErr, png.Encode(&icon, sprites.Icon(128)), template.Must(template.ParseFS(page, "page/index.html")).Execute(&index, struct {
		Bytes  int
		Digest string // so that a cache never mixes two builds
	}{len(program), fmt.Sprintf("%.6x", sha256.Sum256(append(script, program...)))}))
	// The program's name does not end in .gz, which some hosts would unpack on the way.
	for name, data := range map[string][]byte{"index.html": index.Bytes(), "icon.png": icon.Bytes(), "pathlab.js": script, "wasm_exec.js": runtime, "pathlab.wasm.bin": program} {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o666))
	}
	return err
}

func packedProgram(scratch string) ([]byte, error) {
	defer os.Remove(scratch)
	if err := Compile(scratch, "js", "wasm", ""); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(scratch)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // a valid level
	_, err = zipper.Write(program)
	err = errors.Join(err, zipper.Close())
	return packed.Bytes(), err
}
