package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/picture"
)

// outputs holds the command line's own settings: what to print, write and show of a run.
type outputs struct {
	settings     setting.Set
	json, window bool
	gifSpeed     float64
	gif, png     *outputFile
	exports      []*outputFile
}

// outputFile is a file that the user may ask for.
type outputFile struct {
	mode.Export
	path  string
	draft safefile.Draft
}

func newOutputs(kind *mode.Kind) *outputs {
	o := &outputs{}
	o.png = o.declareFile(mode.Export{Flag: "png", Help: "Save the last frame as a PNG"})
	for _, export := range kind.Exports {
		o.exports = append(o.exports, o.declareFile(export))
	}
	o.gif = o.declareFile(mode.Export{Flag: "gif", Help: "Record the run as a GIF"})
	recording := setting.Needs("--gif", func() bool { return o.gif.path != "" })
	o.settings = append(o.settings,
		setting.Float(&o.gifSpeed, "gif-speed", 1, 0.05, 1000, "How many times faster than normal the GIF plays").
			As(setting.Output).When(recording),
		jsonSetting(&o.json),
		setting.Bool(&o.window, "window", false, "Show this run live").As(setting.Output),
	)
	return o
}

func (o *outputs) declareFile(export mode.Export) *outputFile {
	file := &outputFile{Export: export}
	o.settings = append(o.settings, setting.Path(&file.path, export.Flag, export.Help))
	return file
}

// wanted lists the files that the user asked for.
func (o *outputs) wanted() []*outputFile {
	all := append([]*outputFile{o.png, o.gif}, o.exports...)
	return slices.DeleteFunc(all, func(f *outputFile) bool { return f.path == "" })
}

// draws reports whether the run is drawn into a file.
func (o *outputs) draws() bool { return o.png.path != "" || o.gif.path != "" }

// paths lists all that the command will write, the mode's own outputs included.
func (o *outputs) paths(kind *mode.Kind, s setup.Setup) []safefile.Output {
	var paths []safefile.Output
	for _, d := range s.Settings() {
		if _, isPath := d.Value.(setting.PathValue); !isPath || s.Value(d.Name) == "" {
			continue
		}
		paths = append(paths, safefile.Output{Flag: d.Name, Path: s.Value(d.Name)})
		for _, name := range kind.FolderFiles {
			paths = append(paths, safefile.Output{Flag: d.Name, Path: s.Value(d.Name) + "/" + name})
		}
	}
	for _, file := range o.wanted() {
		paths = append(paths, safefile.Output{Flag: file.Flag, Path: file.path})
	}
	return paths
}

// open starts the drafts, so that a file that cannot be written fails before a long run and not after it.
func (o *outputs) open() (err error) {
	for _, file := range o.wanted() {
		file.draft, err = safefile.Create(file.path)
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *outputs) discard() {
	for _, file := range o.wanted() {
		if file.draft != nil {
			file.draft.Discard()
		}
	}
}

// checkSuit refuses a file that this kind of run does not have.
func (o *outputs) checkSuit(run mode.Run) error {
	for _, file := range o.exports {
		if file.path != "" && !file.Suits(run) {
			return setting.Errorf(file.Flag, "this kind of run has no such file; see --help")
		}
	}
	return nil
}

// complete writes the files of a run that has ended. One that the run has nothing for is left as it was.
func (o *outputs) complete(subject picture.Subject, stderr io.Writer) error {
	var failures []error
	if o.png.draft != nil {
		err := safefile.Complete(o.png.draft, func(w io.Writer) error { return picture.WritePNG(w, subject) })
		failures = append(failures, err)
	}
	for _, file := range o.exports {
		if file.draft == nil {
			continue
		}
		err := safefile.Complete(file.draft, func(w io.Writer) error { return file.Write(subject.Run, w) })
		if errors.Is(err, mode.ErrNothingToSave) {
			say(stderr, fmt.Sprintf("%s was not written: %v", file.path, err))
			continue
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}
