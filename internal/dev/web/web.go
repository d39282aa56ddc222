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
	"slices"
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
	files, err := siteFiles(program)
	if err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// siteFiles returns the contents of the folder, by name.
func siteFiles(program []byte) (map[string][]byte, error) {
	runtime, err := goRuntime()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{
		"wasm_exec.js":     runtime,
		"pathlab.wasm.bin": program, // not .gz, which some hosts would unpack on the way
	}
	var scripts []byte
	for _, name := range []string{"pathlab.js", "input.js", "worker.js"} {
		files[name], err = page.ReadFile("page/" + name)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, files[name]...)
	}
	files["index.html"], err = indexPage(scripts, program)
	if err != nil {
		return nil, err
	}
	var icon bytes.Buffer
	if err := png.Encode(&icon, sprites.Icon(128)); err != nil {
		return nil, err
	}
	files["icon.png"] = icon.Bytes()
	return files, nil
}

// goRuntime returns the script that runs a Go program in a browser. It must be the compiler's own.
func goRuntime() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

func indexPage(scripts, program []byte) ([]byte, error) {
	layout, err := template.ParseFS(page, "page/index.html")
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(slices.Concat(scripts, program))
	var index bytes.Buffer
	err = layout.Execute(&index, struct {
		Bytes  int
		Digest string // so that a cache never mixes two builds
	}{Bytes: len(program), Digest: fmt.Sprintf("%x", digest[:6])})
	return index.Bytes(), err
}

// packedProgram compiles the program for the browser, by way of a scratch file, and compresses it.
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
