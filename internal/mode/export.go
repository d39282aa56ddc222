package mode

import (
	"errors"
	"io"
)

// Export is a file that a run can write.
type Export struct {
	Flag, Ext, Help string
	// Label is its entry in the window's Save menu. Without one, only the command line offers it.
	Label string
	// Saves names the setting, if any, whose contents are safe once the file is written.
	Saves string
	Write func(Run, io.Writer) error
	// Suits says whether a run is of a kind that has this file.
	Suits func(Run) bool
}

// ExportOf declares a file that runs of type R write.
func ExportOf[R any](flag, ext, help string, write func(R, io.Writer) error) Export {
	return Export{
		Flag:  flag,
		Ext:   ext,
		Help:  help,
		Write: func(run Run, w io.Writer) error { return write(first(run).(R), w) },
		Suits: func(run Run) bool {
			_, ok := first(run).(R)
			return ok
		},
	}
}

// Offered puts the export in the window's Save menu, under a label.
func (e Export) Offered(label string) Export {
	e.Label = label
	return e
}

// ErrNothingToSave is wrapped by the error of an export for which the run has no contents.
var ErrNothingToSave = errors.New("there is nothing to save")
