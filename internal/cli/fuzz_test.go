package cli_test

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/link"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/internal/study"
	"pathlab/maps"
)

// Each target may get an error for any input, but must not panic. Whatever is accepted must then run.

// exercise loads a session whose settings are applied, and runs it for a moment.
func exercise(session mode.Session, setup maps.Setup) error {
	if size := session.World.Size; size.Cells() > 1<<16 {
		return nil // legal, but slow to fuzz
	}
	if err := session.Load(setup.Tiles, func() {}); err != nil {
		return err
	}
	run, err := session.Mode.Start(session.World, true)
	if err != nil {
		return err
	}
	defer run.Close()
	for range 6 {
		if err := run.Advance(mode.FlatOut, mode.SliceOf(2*time.Millisecond)); err != nil {
			return err
		}
		run.Report()
	}
	return nil
}

// trySetup leaves out the settings that name files, so that a fuzzer reads and writes none.
func trySetup(setup maps.Setup) error {
	kind, err := catalog.Find(setup.Mode)
	if err != nil {
		return err
	}
	session := mode.NewSession(kind)
	settings := session.Settings().Where(func(s *setting.Setting) bool {
		file, isFile := s.Value.(setting.FileValue)
		return s.Role != setting.Output && (!isFile || file.IsBuiltIn(setup.Values[s.Name]))
	})
	if err := catalog.Apply(settings, setup, ""); err != nil {
		return err
	}
	return exercise(session, setup)
}

func FuzzSetup(f *testing.F) {
	for _, seed := range []string{teleportSetup, "mode='swarm'\nplace='0,0:1,0'\nmap='open'\ncoordinator='lacam'", "mode='learn'\nstochastic=true\nsize='5x4'", "mode='robots'\nsize=[200,150]\nrobots=2\nradius=3"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		if setup, err := maps.ReadSetup(data); err == nil {
			_ = trySetup(setup)
		}
	})
}

func FuzzLink(f *testing.F) {
	session := mode.NewSession(gridtest.Must(catalog.Find("swarm")))
	if err := session.Load(gridtest.Draw("..,~.", ".#^.."), func() {}); err != nil {
		f.Fatal(err)
	}
	f.Add(link.Encode(session))
	f.Add("mode=learn&size=6x5&gamma=0.5&version=1")
	f.Fuzz(func(_ *testing.T, fragment string) {
		if setup, err := link.Decode(fragment); err == nil {
			_ = trySetup(setup)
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
			if m, err := maps.Read(format, data, maps.ImageOptions{Threshold: 206}); err == nil && m.Grid.Check() != nil {
				t.Errorf("accepted a map of %v", m.Grid.Size)
			}
		}
	})
}

func FuzzScenario(f *testing.F) {
	f.Add([]byte("version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.41\n"))
	g := gridtest.Draw("...", ".#.")
	f.Fuzz(func(t *testing.T, data []byte) {
		queries, _ := maps.ReadScenario(data, g)
		for _, q := range queries {
			if g.CheckEnd(q.Start) != nil || g.CheckEnd(q.Goal) != nil {
				t.Errorf("accepted %v", q)
			}
		}
	})
}

func FuzzStudy(f *testing.F) {
	f.Add(gridtest.Must(os.ReadFile("../../studies/exchange.toml")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if bytes.Contains(bytes.ToLower(data), []byte("base")) {
			return // it would read another file
		}
		if s, err := study.Read(setting.File{Path: "study.toml", Data: append([]byte{}, data...)}); err == nil && (s.Runs() < 1 || s.Runs() > study.MaxRuns) {
			t.Errorf("accepted %d runs", s.Runs())
		}
	})
}

// fuzzArchive replaces one part of a sound archive, since its checksums would stop a change to the whole.
func fuzzArchive(f *testing.F, saving, command, flag string, values setting.Values) {
	path := filepath.Join(f.TempDir(), "saved")
	if o := run(saving, "--save", path); o.status > 1 {
		f.Fatal(o.stderr)
	}
	sound := gridtest.Must(os.ReadFile(path))
	var parts [][]byte
	entries := gridtest.Must(zip.NewReader(bytes.NewReader(sound), int64(len(sound)))).File
	for i, entry := range entries {
		parts = append(parts, gridtest.Must(io.ReadAll(gridtest.Must(entry.Open()))))
		f.Add(uint8(i), parts[i])
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		var changed bytes.Buffer
		out := zip.NewWriter(&changed)
		for i, part := range parts {
			if i == int(which)%len(parts) {
				part = data
			}
			gridtest.Must(gridtest.Must(out.CreateHeader(&zip.FileHeader{Name: entries[i].Name})).Write(part))
		}
		session := mode.NewSession(gridtest.Must(catalog.Find(command)))
		if out.Close() != nil || session.Settings().Apply(values) != nil {
			t.Fatal("bad set-up")
		}
		*session.Settings().Find(flag).Value.(setting.FileValue).File = setting.File{Path: "saved", Data: changed.Bytes()}
		if err := exercise(session, maps.Setup{}); err != nil && bytes.Equal(data, parts[int(which)%len(parts)]) {
			t.Errorf("a sound file was refused: %v", err)
		}
	})
}

func FuzzTable(f *testing.F) {
	fuzzArchive(f, "learn --size 4x3", "learn", "load", setting.Values{"size": "4x3"})
}

func FuzzCheckpoint(f *testing.F) {
	fuzzArchive(f, "robots run --controller learner --map empty --size 130x40 --robots 2 --spacing 20 --iterations 2 --worlds 2 --max-ticks 9", "robots demo", "from", nil)
}
