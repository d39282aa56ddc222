package workspace

import (
	"errors"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/maps"
)

// attachment is files that are opened together: some for a tab's inputs, and perhaps the map that they are for.
type attachment struct {
	tab     *Tab
	inputs  map[string][]*setting.File // by setting
	mapFile *setting.File
}

// attachmentOf finds a tab that has an input for each of the files, apart from a Moving AI map.
// It tries the current tab first.
func (w *Workspace) attachmentOf(files []*setting.File) (attachment, bool) {
	for _, t := range append([]*Tab{w.Current}, w.Tabs...) {
		a := attachment{tab: t, inputs: map[string][]*setting.File{}}
		taken := 0
		for _, file := range files {
			if a.take(file) {
				taken++
			}
		}
		if taken == len(files) && len(a.inputs) > 0 {
			return a, true
		}
	}
	return attachment{}, false
}

// take reports whether there is a vacant place for the file.
func (a *attachment) take(file *setting.File) bool {
	if maps.FormatOf(file.Path) == maps.MovingAI && a.mapFile == nil {
		a.mapFile = file
		return true
	}
	for _, s := range a.tab.Settings() {
		input, ok := s.Value.(*setting.InputValue)
		if ok && input.Takes(file) && (a.inputs[s.Name] == nil || input.Separator() != "") {
			a.inputs[s.Name] = append(a.inputs[s.Name], file)
			return true
		}
	}
	return false
}

// layer gives each setting its file. If the files name another map than the one on show, and that lies beside them,
// it comes too.
func (a attachment) layer(read setup.Reader, base setup.Setup) (_ setup.Layer, err error) {
	layer := setup.Layer{Values: setting.Values{}, Files: map[string]*setting.File{}}
	give := func(input string, files ...*setting.File) error {
		file, err := bundled(read, files)
		if err == nil {
			layer.Values[input] = file.Name()
			layer.Files[input] = file
		}
		return err
	}
	for input, files := range a.inputs {
		if err := give(input, files...); err != nil {
			return layer, err
		}
	}
	for _, input := range layer.Values.Names() {
		named := base.Schema.MapNamedBy(input, layer.Files[input])
		if a.mapFile == nil && !maps.SameName(named, base.MapName()) {
			a.mapFile = read.MapBeside(layer.Files[input], named)
		}
	}
	if a.mapFile != nil {
		err = give("map", a.mapFile)
	}
	return layer, err
}

// bundled returns the files, with their contents, as one.
func bundled(read setup.Reader, files []*setting.File) (*setting.File, error) {
	whole := make([]*setting.File, len(files))
	for i, file := range files {
		one, err := withContents(read, file)
		if err != nil {
			return nil, err
		}
		whole[i] = one
	}
	return setting.Bundle(whole)
}

// attach gives the files to their settings, provided that a run can start with them.
func (w *Workspace) attach(r setup.Resolver, base setup.Setup, a attachment) (proposal, error) {
	layer, err := a.layer(r.Read, base)
	if err != nil {
		return proposal{}, err
	}
	next, err := r.Change(base, layer)
	if err != nil {
		return proposal{}, err
	}
	t := w.tabFor(next)
	next, news, err := fit(t.Kind, next)
	if err != nil {
		return proposal{}, err
	}
	p := proposal{tab: t, next: next, change: otherMap}
	p.then = func() {
		t.markSaved(layer.Values.Without("map").Names()...)
		w.tellOfAttachment(next, news)
	}
	return p, nil
}

// fit tries a run of the setup. If the run asks for other values to suit its files, the setup takes them.
func fit(kind *mode.Kind, s setup.Setup) (fitted setup.Setup, news string, err error) {
	err = try(kind, s)
	misfit, ok := errors.AsType[*mode.Misfit](err)
	if !ok {
		return s, "", err
	}
	fitted, err = s.With(setup.Layer{Values: misfit.Fit.Values})
	if err != nil {
		return s, "", err
	}
	return fitted, misfit.Fit.Help, try(kind, fitted)
}

func try(kind *mode.Kind, s setup.Setup) error {
	trial, err := kind.Start(mode.Request{Setup: s})
	if err == nil {
		trial.Close()
	}
	return err
}

func (w *Workspace) tellOfAttachment(s setup.Setup, news string) {
	warnings := s.OtherMaps()
	switch {
	case len(warnings) > 0:
		w.user.Say(view.Warning, strings.TrimSpace(strings.Join(warnings, ". ")+". "+news))
	case news != "":
		w.user.Say(view.Neutral, news)
	}
}
