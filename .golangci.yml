version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln] # buffered, and checked at Flush
    misspell:
      mode: restricted
    depguard:
      rules: # imports point one way: cli → game → mode → learn → planners → sim, and mode → maps → sim
        only-the-game-has-an-engine:
          files: ["!**/game/*.go"]
          deny: [{ pkg: github.com/hajimehoshi/ebiten }]
        sim:
          files: ["**/sim/**", "!$test"]
          allow: [$gostd, pathlab/sim, gonum.org/v1/gonum]
        planners:
          files: ["**/planners/**", "!$test"]
          allow: [$gostd, pathlab/sim, pathlab/planners, github.com/ichiban/prolog]
        learn:
          files: ["**/learn/**", "!**/internal/**", "!$test"]
          allow: [$gostd, pathlab/sim, pathlab/planners, pathlab/learn]
        libraries-have-no-files:
          files: ["**/sim/**", "**/planners/**", "**/learn/**", "!**/internal/**", "!$test"]
          deny: [{ pkg: os }]
        maps-and-sprites:
          files: ["**/maps/**", "**/sprites/**", "!$test"]
          deny: [{ pkg: pathlab/planners }, { pkg: pathlab/learn }, { pkg: pathlab/internal/mode }, { pkg: pathlab/game }]
        mode:
          files: ["**/internal/mode/**", "!$test"]
          deny: [{ pkg: pathlab/game }, { pkg: pathlab/internal/cli }]
        game:
          files: ["**/game/**", "!$test"]
          deny: [{ pkg: pathlab/internal/cli }, { pkg: pathlab/planners }, { pkg: pathlab/learn }]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
