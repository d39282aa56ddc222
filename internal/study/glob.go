package study

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pathlab/internal/setup/setting"
)

// expandGlobs replaces each pattern among an axis's values with the files that match it.
// Only a setting that names a file has patterns.
func (s *Study) expandGlobs(a axis) (values []string, err error) {
	declared := s.kind.Offered().Find(a.name)
	if declared == nil {
		return nil, setting.Unknown(a.name)
	}
	input, namesFile := declared.Value.(*setting.InputValue)
	for _, value := range a.values {
		matches := []string{value}
		if namesFile && s.isPattern(value) {
			matches, err = s.glob(value, input)
			if err != nil {
				return nil, err
			}
		}
		values = append(values, matches...)
	}
	return values, nil
}

// isPattern lets a file that is really called a[1].map be named as it is.
func (s *Study) isPattern(value string) bool {
	_, err := os.Stat(s.locate(value))
	return err != nil && strings.ContainsAny(value, "*?[")
}

// glob returns paths that start where the pattern does, so that the rows are the same wherever the study lies.
func (s *Study) glob(pattern string, input *setting.InputValue) ([]string, error) {
	folder := s.folder()
	if filepath.IsAbs(pattern) {
		folder = ""
	}
	found, err := filepath.Glob(quoteGlob.Replace(folder) + pattern)
	if err != nil {
		return nil, fmt.Errorf("%.60q: %w", pattern, err)
	}
	var matches []string
	for _, path := range found {
		if !suits(path, input) {
			continue
		}
		if !filepath.IsAbs(pattern) {
			path, err = filepath.Rel(filepath.Clean(folder), path)
			if err != nil {
				return nil, err
			}
		}
		if input.IsBuiltIn(path) {
			path = "./" + path
		}
		matches = append(matches, filepath.ToSlash(path))
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("no file matches %.200q", s.locate(pattern))
	}
	slices.SortFunc(matches, compareNames)
	return matches, nil
}

// quoteGlob keeps a folder's name from acting as a pattern. A backslash would not do that on Windows.
var quoteGlob = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

// suits leaves out hidden files, as a shell does, and folders unless the setting takes one.
func suits(path string, input *setting.InputValue) bool {
	info, err := os.Stat(path)
	isFolder := err == nil && info.IsDir()
	return !strings.HasPrefix(filepath.Base(path), ".") && (!isFolder || input.InFolder != "")
}

var digits = regexp.MustCompile(`\d+`)

// compareNames orders the numbers in names by their values, so that random-2 comes before random-10.
func compareNames(a, b string) int {
	pad := func(number string) string { return fmt.Sprintf("%020s", number) }
	padded := strings.Compare(digits.ReplaceAllStringFunc(a, pad), digits.ReplaceAllStringFunc(b, pad))
	return cmp.Or(padded, strings.Compare(a, b))
}
