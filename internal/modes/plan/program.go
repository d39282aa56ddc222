package plan

import (
	"path/filepath"
	"strings"

	"pathlab/internal/modes/plan/sandbox"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/maps/textfile"
	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

const (
	programExt     = ".pl"
	largestProgram = 1 << 20
)

// programs returns the user's own planners.
func (o *options) programs() ([]*setting.File, error) {
	if o.program == nil {
		return nil, nil
	}
	return setting.Unbundle(o.program, programExt, largestProgram)
}

// chosen returns the user's own planner, if there is one, and else the built-in one.
func (o *options) chosen() (*planner, error) {
	programs, err := o.programs()
	if programs == nil || err != nil {
		return o.planner, err
	}
	file := programs[0]
	text := textfile.Decode(file.Data)
	name := withoutExt(file.Name())
	return &planner{
		name: name, title: name, help: "whatever your program gives",
		program: prolog.Program(text),
		build: func(g *grid.Graph, o *options) (planners.Search, error) {
			return sandbox.New(g, file.Path, text, o.limits), nil
		},
	}, nil
}

func withoutExt(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// transcript is what a user's program wrote in a query, and what Pathlab has to say about the program.
type transcript struct {
	Output string   `json:"output,omitempty"`
	Notes  []string `json:"notes,omitempty"`
}

func transcriptOf(search planners.Search) transcript {
	if child, ok := search.(*sandbox.Search); ok {
		return transcript{Output: child.Output(), Notes: child.Notes()}
	}
	return transcript{}
}

func (t transcript) sections() (sections []view.Section) {
	if len(t.Notes) > 0 {
		sections = append(sections, view.Section{Title: "Notes", Text: strings.Join(t.Notes, "\n")})
	}
	if t.Output != "" {
		sections = append(sections, view.Section{Title: "Output", Text: t.Output, Verbatim: true})
	}
	return sections
}
