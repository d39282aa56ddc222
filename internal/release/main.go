// Release builds what users get. From the top of a checkout:
//
//	go run ./internal/release web     the static site, in dist/web
//	go run ./internal/release serve   the same, served on loopback
//	go run ./internal/release dist    archives for every platform, with checksums, in dist
package main

import (
	"flag"
	"log"
	"strings"

	"pathlab/internal/dev/release"
)

func main() {
	out := flag.String("out", "dist", "the folder to write")
	port := flag.Int("port", 8080, "the port on which to serve")
	platforms := flag.String("platforms", release.AllPlatforms, "what dist builds")
	flag.Parse()
	log.SetFlags(0)
	command := flag.Arg(0)
	if flag.NArg() > 1 {
		_ = flag.CommandLine.Parse(flag.Args()[1:]) // flags may follow the command too; a bad one ends the program
	}
	config := release.Config{Out: *out, Port: *port, Platforms: strings.Fields(*platforms)}
	if err := release.Run(command, config); err != nil {
		log.Fatal(err)
	}
}
