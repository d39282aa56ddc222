package maps

import (
	"path"
	"strings"
)

// Scenarios and solutions name the map that they are for. They come from any system, so either slash ends a folder.

// FileName returns a map's name without its folders.
func FileName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }

// Stem returns a map's name without its folders or its extension.
func Stem(name string) string {
	name = FileName(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

// SameName reports whether two names are of one map, whatever their folders, formats and letter case.
func SameName(a, b string) bool { return strings.EqualFold(oneWord(Stem(a)), oneWord(Stem(b))) }

// oneWord replaces spaces, at which other programs would split a scenario's row.
func oneWord(name string) string { return strings.Join(strings.Fields(name), "_") }
