// Package bench holds the benchmarks of the libraries and the command line. `just bench` runs them,
// with the window's, and docs/performance.md records the figures.
package bench
