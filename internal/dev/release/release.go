// Package release builds what users get: the static site, and an archive and a Python wheel for each platform.
// It works from the top of a checkout.
package release

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"path/filepath"

	"pathlab/internal/dev/web"
)

// AllPlatforms lists what a release holds.
const AllPlatforms = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64 web"

// Config says what to build, and where.
type Config struct {
	Out       string   // the folder to write
	Port      int      // on which to serve
	Platforms []string // each is GOOS/GOARCH, or web
}

// Run carries out one command: web, serve or dist, or for pip, wheel or editable.
func Run(command string, config Config) error {
	site := filepath.Join(config.Out, "web")
	switch command {
	case "web":
		return web.Build(site)
	case "serve":
		return serve(site, config.Port)
	case "dist":
		platforms, err := parsePlatforms(config.Platforms)
		if err != nil {
			return err
		}
		return distribute(config.Out, currentVersion(), platforms, assemble)
	case "wheel":
		return buildWheel(config.Out, currentVersion())
	case "editable":
		return buildEditable(config.Out, currentVersion())
	}
	return errors.New("say web, serve, dist, wheel or editable")
}

// serve builds the site, and serves it on loopback until the program is stopped.
func serve(site string, port int) error {
	if err := web.Build(site); err != nil {
		return err
	}
	address := fmt.Sprint("127.0.0.1:", port)
	log.Printf("Serving on http://%s/", address)
	return http.ListenAndServe(address, http.FileServer(http.Dir(site)))
}
