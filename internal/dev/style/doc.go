// Package style holds the tests of the rules of style that no linter checks.
package style
