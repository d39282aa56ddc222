version: "2"
linters:
  default: standard
  enable:
    [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, lll, misspell, nilerr, nolintlint, revive,
     unconvert, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln] # buffered, and checked at Flush
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      mode: restricted
    depguard:
      rules: # imports point one way, as docs/architecture.md draws them
        only-the-game-has-an-engine:
          files: ["!**/game/*.go", "!**/game/gpu/*.go", "!**/game/input/*.go"]
          deny: [{ pkg: github.com/hajimehoshi/ebiten }]
        sim:
          files: ["**/sim/**", "!$test"]
          allow: [$gostd, pathlab/sim, gonum.org/v1/gonum]
        planners:
          files: ["**/planners/**", "!$test"]
          allow: [$gostd, pathlab/sim, pathlab/planners, github.com/ichiban/prolog]
        learn:
          files: ["**/learn/**", "!$test"]
          allow: [$gostd, pathlab/sim, pathlab/planners, pathlab/learn, golang.org/x/sys/cpu]
        libraries-have-no-files:
          files: ["**/sim/**", "**/planners/**", "**/learn/**", "**/maps/**", "**/sprites/**", "!$test"]
          deny: [{ pkg: os }]
        maps-and-sprites:
          files: ["**/maps/**", "**/sprites/**", "!$test"]
          deny: [{ pkg: pathlab/planners }, { pkg: pathlab/learn }, { pkg: pathlab/internal }, { pkg: pathlab/game }]
        beneath-the-contract:
          files:
            ["**/internal/setup/**", "**/internal/job/**", "**/internal/store/**", "**/internal/view/*.go", "!$test"]
          deny: [{ pkg: pathlab/internal/mode }, { pkg: pathlab/internal/cli }, { pkg: pathlab/game }]
        the-contract-and-studies-know-no-mode:
          files: ["**/internal/mode/**", "**/internal/view/**", "**/internal/study/**", "!$test"]
          deny: [{ pkg: pathlab/internal/modes }, { pkg: pathlab/internal/cli }, { pkg: pathlab/game }]
        modes:
          files: ["**/internal/modes/**", "!$test"]
          deny: [{ pkg: pathlab/game }, { pkg: pathlab/internal/cli }, { pkg: pathlab/internal/study }]
        the-game-knows-no-mode:
          files: ["**/game/**", "!$test"]
          deny:
            - pkg: pathlab/internal/modes
            - pkg: pathlab/internal/cli
            - pkg: pathlab/planners
            - pkg: pathlab/learn
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, golines]
  settings:
    golines:
      max-len: 120
      tab-len: 4
      reformat-tags: false
      chain-split-dots: false
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
