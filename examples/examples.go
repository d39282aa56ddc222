// Package examples holds the ready setups of the window's Examples menu.
//
// Each is an ordinary setup file. It opens with three comments: a title, what to look at, and what to change.
package examples

import (
	"embed"
	"strings"
	"sync"
)

// Example is one setup, with its text.
type Example struct {
	File             string
	Title, Look, Try string
	Data             []byte
}

//go:embed *.toml
var files embed.FS

// All lists the examples, in the order of their files' names.
var All = sync.OnceValue(func() (all []*Example) {
	entries, _ := files.ReadDir(".") // embedded files are always there
	for _, entry := range entries {
		data, _ := files.ReadFile(entry.Name())
		lines := strings.SplitN(string(data), "\n", 4)
		comment := func(i int) string { return strings.TrimSpace(strings.TrimPrefix(lines[i], "#")) }
		example := Example{File: entry.Name(), Title: comment(0), Look: comment(1), Try: comment(2), Data: data}
		all = append(all, &example)
	}
	return all
})
