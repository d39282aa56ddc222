package cli_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/study"
	"pathlab/maps"
	"pathlab/maps/textfile"
)

// Each target may get an error for any input, but must not panic. Whatever is accepted must then run.

// noFiles is the reader of a fuzzer, which must read none.
func noFiles(string) (*setting.File, error) { return nil, fs.ErrNotExist }

func resolve(layer setup.Layer) (*mode.Kind, setup.Setup, error) {
	kind, err := catalog.All.Find(cmp.Or(layer.Mode, "plan"))
	if err != nil {
		return nil, setup.Setup{}, err
	}
	resolved, err := catalog.All.Resolver(noFiles).Resolve(kind.Schema, nil, layer)
	return kind, resolved.Setup, err
}

// runBriefly runs a layer's setup for a moment.
func runBriefly(layer setup.Layer) error {
	if size, err := textfile.ParsePair(layer.Values["size"]); err == nil && size.X*size.Y > 1<<16 {
		return nil // legal, but slow to fuzz
	}
	kind, s, err := resolve(layer)
	if err != nil {
		return err
	}
	run, err := kind.Start(mode.Request{Setup: s, Watched: true})
	if err != nil {
		return err
	}
	defer run.Close()
	for range 6 {
		if err := run.Advance(mode.FlatOut, job.SliceOf(2*time.Millisecond)); err != nil {
			return err
		}
		run.Report()
	}
	return nil
}

func FuzzSetup(f *testing.F) {
	f.Add([]byte(clitest.TeleportSetup))
	f.Add([]byte("mode='swarm'\nplace='0,0:1,0'\nmap='open'\ncoordinator='lacam'"))
	f.Add([]byte("mode='learn'\nstochastic=true\nsize='5x4'"))
	f.Add([]byte("mode='robots'\nsize=[200,150]\nrobots=2\nradius=3"))
	f.Add([]byte("map='open'\nsize='3x2'\nscen='a.scen'\nfiles.scen.text='0 a 3 2 0 0 1 0 1'"))
	f.Fuzz(func(_ *testing.T, data []byte) {
		if layer, err := setup.ReadTOML(&setting.File{Path: "a.toml", Data: data}); err == nil {
			_ = runBriefly(layer)
		}
	})
}

func FuzzLink(f *testing.F) {
	_, drawn, err := resolve(setup.Layer{Mode: "swarm", Tiles: gridtest.Draw("..,~.", ".#^..")})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(drawn.Link())
	f.Add("mode=learn&size=6x5&gamma=0.5&version=1")
	f.Fuzz(func(_ *testing.T, fragment string) {
		if layer, err := setup.ReadLink(fragment); err == nil {
			_ = runBriefly(layer)
		}
	})
}

func FuzzMap(f *testing.F) {
	var picture bytes.Buffer
	if err := maps.WritePNG(&picture, gridtest.Draw(".,~", "^#.")); err != nil {
		f.Fatal(err)
	}
	f.Add(picture.Bytes())
	f.Add([]byte("type octile\nheight 2\nwidth 3\nmap\n.@G\nSTW\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range []maps.Format{maps.Image, maps.MovingAI} {
			m, err := maps.Read(format, data, maps.ImageOptions{Threshold: 206})
			if err == nil && m.Grid.Check() != nil {
				t.Errorf("accepted a map of %v", m.Grid.Size)
			}
		}
	})
}

func FuzzScenario(f *testing.F) {
	f.Add([]byte("version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.41\n"))
	g := gridtest.Draw("...", ".#.")
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := maps.ParseScenario(data); err == nil && s.Map != maps.ScenarioMap(data) {
			t.Errorf("it names %q, and then %q", s.Map, maps.ScenarioMap(data))
		}
		queries, _ := maps.ReadScenario(data, g)
		for _, q := range queries {
			if g.CheckEnd(q.Start) != nil || g.CheckEnd(q.Goal) != nil {
				t.Errorf("accepted %v", q)
			}
		}
	})
}

func FuzzReplay(f *testing.F) {
	f.Add([]byte("map_file=a.map\nsolution=\n0:(0,0),(2,1),\n1:(1,0),(1,0),\n2:(9,-1),(0,0),"))
	f.Add([]byte("Agent 0: (0,0)->(0,1)->\nAgent 1:(1,1)"))
	f.Fuzz(func(_ *testing.T, data []byte) {
		_ = runBriefly(setup.Layer{
			Mode:   "swarm",
			Tiles:  gridtest.Draw("...", ".#."),
			Values: setting.Values{"replay": "a.txt", "heatmap": "time"},
			Files:  map[string]*setting.File{"replay": {Path: "a.txt", Data: data}},
		})
	})
}

func FuzzStudy(f *testing.F) {
	f.Add(gridtest.Must(os.ReadFile("../../studies/exchange.toml")))
	f.Add([]byte("mode='swarm'\nvary.agents=[1,2]\nover.map-seed=[1,3]\nover.scen='*.scen'\nplot.y=['time','success']"))
	path := filepath.Join(f.TempDir(), "study.toml")
	clitest.Write(f, filepath.Join(filepath.Dir(path), "a.scen"), "0 a.map 3 2 0 0 1 0 1")
	f.Fuzz(func(t *testing.T, data []byte) {
		if bytes.Contains(bytes.ToLower(data), []byte("base")) || bytes.ContainsAny(data, `/\`) {
			return // it could read a file outside its folder
		}
		s, err := study.Read(catalog.All, clitest.Write(t, path, string(data)))
		if err == nil && (s.Runs() < 1 || s.Runs() > study.MaxRuns) {
			t.Errorf("accepted %d runs", s.Runs())
		}
	})
}

// fuzzArchive replaces one part of a sound archive, since its checksums would stop a change to the whole.
func fuzzArchive(f *testing.F, saving, command, input string) {
	path := filepath.Join(f.TempDir(), "saved")
	if o := clitest.Run(saving, "--save", path); o.Status > 1 {
		f.Fatal(o.Stderr)
	}
	sound := gridtest.Must(os.ReadFile(path))
	entries := gridtest.Must(zip.NewReader(bytes.NewReader(sound), int64(len(sound)))).File
	var parts [][]byte
	for i, entry := range entries {
		parts = append(parts, gridtest.Must(io.ReadAll(gridtest.Must(entry.Open()))))
		f.Add(uint8(i), parts[i])
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		replaced := int(which) % len(parts)
		var changed bytes.Buffer
		out := zip.NewWriter(&changed)
		for i, part := range parts {
			if i == replaced {
				part = data
			}
			gridtest.Must(gridtest.Must(out.CreateHeader(&zip.FileHeader{Name: entries[i].Name})).Write(part))
		}
		if err := out.Close(); err != nil {
			t.Fatal(err)
		}
		files := map[string]*setting.File{input: {Path: "saved", Data: changed.Bytes()}}
		err := runBriefly(setup.Layer{Mode: command, Values: setting.Values{input: "saved"}, Files: files})
		if err != nil && bytes.Equal(data, parts[replaced]) {
			t.Errorf("a sound file was refused: %v", err)
		}
	})
}

func FuzzTable(f *testing.F) { fuzzArchive(f, "learn --size 4x3", "learn", "load") }

func FuzzCheckpoint(f *testing.F) {
	const smallTask = "--map empty --size 130x40 --robots 2 --spacing 20"
	const training = "robots run " + smallTask + " --iterations 2 --worlds 2 --max-ticks 9"
	fuzzArchive(f, training, "robots demo", "from")
}
