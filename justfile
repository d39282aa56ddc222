# List the recipes
default:
    @just --list

# Open the window, or run a command: just run plan --json
run *args:
    go run . {{args}}

# Run the tests
test:
    go test ./...

# Lint all code, tests too
lint:
    go tool -modfile=.ci/lint/go.mod golangci-lint run ./...

# Lint, type-check and test the Python package; needs gymnasium, ruff, mypy, pytest, pillow and psutil
python:
    ruff check .
    ruff format --check python
    cd python && mypy && pytest -q

# Time every feature through every interface, or those that match a pattern
bench pattern=".":
    go test -p 1 -run '^$' -bench '{{pattern}}' -timeout 2h ./internal/dev/bench ./internal/dev/e2e
    go test -run '^$' -bench '{{pattern}}' -benchtime 600x -timeout 2h ./game

# Build the static site in dist/web
web:
    go run ./internal/release web

# Build the site, and serve it at http://127.0.0.1:8080/
serve:
    go run ./internal/release serve

# Build archives for Linux, macOS, Windows and the web, and Python wheels, with checksums, in dist
dist:
    go run ./internal/release dist

# Write docs/settings.md from the settings' declarations
reference:
    go test ./internal/cli -run TestTheReferenceIsCurrent -update

# Train the policy that ships in the program
weights:
    go run . robots train --learner neural --weights learn/navigation/shipped.policy

# Make the manual's pictures of runs again
pictures:
    go run . plan --size 30x21 --seed 3 --gif-speed 2 --gif docs/img/single.gif
    go run . plan --config examples/02-fewest-moves.toml --png docs/img/race.png
    go run . plan --map maze --size 25x31 --program planners/prolog/bfs.pl --beside astar --png docs/img/prolog.png
    go run . swarm --size 40x23 --agents 14 --beta 6 --gif-speed 5 --gif docs/img/swarm.gif
    go run . learn --size 20x12 --seed 4 --initial-value 0 --gif-speed 6 --gif docs/img/learn.gif
    go run . robots run --controller neural --map-seed 12 --gif-speed 4 --gif docs/img/robots.gif
