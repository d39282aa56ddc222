package mode

// Misfit is the error for a file that other values of some settings would suit, as a short scenario suits fewer agents.
// The window takes those values as it opens the file. If the user then changes them, it offers them as a button.
type Misfit struct {
	Err error
	// Fit has the values. Its help says what they do, as a sentence.
	Fit Action
}

func (m *Misfit) Error() string { return m.Err.Error() }
func (m *Misfit) Unwrap() error { return m.Err }

// Actions implements [Actor].
func (m *Misfit) Actions() []Action { return []Action{m.Fit} }
