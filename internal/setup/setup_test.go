package setup_test

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

type options struct {
	a, b, c, d int
	notes, run *setting.File
	trips      []setting.Trip
}

// schema has a saved run, whose file is a setup.
var schema = &setup.Schema{
	Command: "test",
	Atlas:   setup.Tiles,
	Declare: func(c *setup.Common) setting.Set { return new(options).declare(c) },
	Saved: func(settings setting.Set, _ setup.Reader) (*setup.Layer, error) {
		if settings.File("run") == nil {
			return nil, nil
		}
		layer, err := setup.ReadTOML(settings.File("run"))
		return &layer, err
	},
}

func (o *options) declare(*setup.Common) setting.Set {
	return setting.Set{
		setting.Int(&o.a, "a", 0, 0, 9, ""),
		setting.Int(&o.b, "b", 0, 0, 9, ""),
		setting.Int(&o.c, "c", 0, 0, 9, ""),
		setting.Int(&o.d, "d", 0, 0, 9, "").When(setting.Needs("--a 1", func() bool { return o.a == 1 })),
		setting.Input(&o.notes, "notes", ".txt", "").OutdatedBy(setting.NewMap),
		setting.Input(&o.run, "run", ".run", ""),
		setting.Trips(&o.trips, new(int), "trips", 9, "").OutdatedBy(setting.NewMap),
	}
}

func resolver(files map[string]string) setup.Resolver {
	return setup.Resolver{Read: func(path string) (*setting.File, error) {
		if text, ok := files[filepath.ToSlash(path)]; ok {
			return &setting.File{Path: path, Data: []byte(text)}, nil
		}
		return nil, fs.ErrNotExist
	}}
}

func file(path, text string) setup.Layer {
	return gridtest.Must(setup.ReadTOML(&setting.File{Path: path, Data: []byte(text)}))
}

func flags(values setting.Values) setup.Layer { return setup.Layer{Values: values, Typed: true} }

func TestEachLayerOverridesThoseBeneathIt(t *testing.T) {
	r := resolver(map[string]string{"lesson/saved": "b = 2\nc = 2\nd = 2"})
	presets := setting.Values{"a": "1", "b": "1", "c": "1", "d": "1"}
	config := file("lesson/a.toml", "run = 'saved'\nc = 3\nd = 3")
	s := gridtest.Must(r.Resolve(schema, presets, config, flags(setting.Values{"d": "0"})))
	var o options
	s.Bind(o.declare)
	if got := [4]int{o.a, o.b, o.c, o.d}; got != [4]int{1, 2, 3, 0} || s.Notes != nil {
		t.Errorf("%v, with the notes %q", got, s.Notes)
	}
}

func TestATypedSettingWithNoEffectGetsANote(t *testing.T) {
	s := gridtest.Must(resolver(nil).Resolve(schema, nil, flags(setting.Values{"d": "1"})))
	if !slices.Equal(s.Notes, []string{"--d has no effect here; it needs --a 1"}) {
		t.Errorf("%q", s.Notes)
	}
}

func TestAnotherMapDropsWhatWasForTheLast(t *testing.T) {
	r := resolver(map[string]string{"a.txt": "hello"})
	config := file("a.toml", "start = [1, 0]\nnotes = 'a.txt'\ntrips = '0,0:1,0'\nmap-seed = 5\ntiles.rows = ['...']")
	s := gridtest.Must(r.Resolve(schema, nil, config, flags(setting.Values{"map": "maze", "seed": "8"})))
	if s.PinnedStart != nil || s.File("notes") != nil || s.Value("trips") != "" || s.MapSeed != 8 || len(s.Notes) != 1 {
		t.Errorf("%v, with the notes %q", s.Values(), s.Notes)
	}
}

func TestEveryEncodingCarriesAnyBytesOfAnInput(t *testing.T) {
	for _, contents := range []string{"", "a\r\nb", "\xff\x00", `'''"""\`, "\n&tiles=#%"} {
		r := resolver(map[string]string{"far/a'b.txt": contents})
		want := gridtest.Must(r.Resolve(schema, nil, flags(setting.Values{"notes": "far/a'b.txt"}))).Setup
		var text strings.Builder
		if err := want.WriteTOML(&text); err != nil {
			t.Fatal(err)
		}
		asFile := file("x/a.toml", text.String())
		asLink := gridtest.Must(setup.ReadLink(want.Link()))
		for _, layer := range []setup.Layer{asFile, asLink} {
			got, err := resolver(nil).Resolve(schema, nil, layer)
			if err != nil || !got.Equal(want) || got.Digest() != want.Digest() {
				t.Errorf("%q: %v", contents, err)
			}
		}
	}
}

func TestTheDigestCoversValuesTilesAndInputs(t *testing.T) {
	r := resolver(map[string]string{
		"1/a":      "one",
		"2/a":      "two",
		"1/m.toml": "tiles.rows = ['..']",
		"2/m.toml": "tiles.rows = ['.,']",
	})
	all := []setting.Values{
		nil,
		{"a": "1"},
		{"notes": "1/a"},
		{"notes": "2/a"},
		{"map": "1/m.toml"},
		{"map": "2/m.toml"},
	}
	digests := map[[32]byte]bool{}
	for _, values := range all {
		digests[gridtest.Must(r.Resolve(schema, nil, flags(values))).Digest()] = true
	}
	if len(digests) != len(all) {
		t.Errorf("%d setups have %d digests", len(all), len(digests))
	}
}

func TestASetupIsNotChangedThroughWhatItGivesOut(t *testing.T) {
	s := gridtest.Must(resolver(nil).Resolve(schema, nil, flags(setting.Values{"trips": "0,0:1,0"}))).Setup
	before := s.Link()
	var o options
	s.Bind(o.declare)
	o.trips[0].Goal.X = 7
	s.Values()["a"] = "7"
	_ = s.Settings().Apply(setting.Values{"b": "7"})
	gridtest.Must(s.With(flags(setting.Values{"c": "7"})))
	if s.Link() != before {
		t.Error(s.Link())
	}
}

func TestADamagedOrNewerLinkIsRefusedByName(t *testing.T) {
	drawn := gridtest.Must(resolver(nil).Resolve(schema, nil, file("a.toml", "tiles.rows = ['.#.', '...']"))).Link()
	for fragment, want := range map[string]string{
		drawn[:strings.Index(drawn, "tiles=")+20]: "its map is damaged or cut short",
		"version=3":                              "reads up to version 2",
		"a=%zz":                                  "damaged",
		strings.Repeat("a", setup.LongestLink+1): "over the limit",
	} {
		if _, err := setup.ReadLink(fragment); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: %v", fragment, err)
		}
	}
}
