//go:build !js

package web

import (
	"bytes"
	"regexp"
	"testing"

	"pathlab/internal/dev/gridtest"
)

func TestThePageNamesEachFileByARelativeAddress(t *testing.T) {
	files := gridtest.Must(siteFiles([]byte("program")))
	named := map[string]bool{"index.html": true}
	addresses := regexp.MustCompile(`(?:src|href|data-program|data-worker)="([^"?]*)`)
	for _, match := range addresses.FindAllSubmatch(files["index.html"], -1) {
		name := string(match[1])
		named[name] = true
		if len(files[name]) == 0 {
			t.Errorf("the page names %s, which is not in the folder", name)
		}
	}
	if len(named) != len(files) {
		t.Errorf("the page names %v of %d files", named, len(files))
	}
}

func TestAnotherProgramOfTheSameSizeChangesThePage(t *testing.T) {
	one := gridtest.Must(indexPage(nil, []byte("one")))
	two := gridtest.Must(indexPage(nil, []byte("two")))
	if bytes.Equal(one, two) {
		t.Error("a cache could serve the old program")
	}
}
