package maps_test

import (
	"strings"
	"testing"

	"pathlab/maps"
)

const cleanYAML = `image: 1.PGM
resolution: 0.05
origin: [-10, 2.5, 0.3]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
mode: trinary
`

func TestYAMLAsPeopleSaveIt(t *testing.T) {
	want := maps.ROS{
		Image:             "1.PGM",
		Frame:             maps.Frame{Resolution: 0.05, X: -10, Y: 2.5, Yaw: 0.3},
		FreeThreshold:     0.196,
		OccupiedThreshold: 0.65,
	}
	files := asPeopleSave(cleanYAML)
	files["CR"] = []byte(strings.ReplaceAll(cleanYAML, "\n", "\r"))
	files["comments"] = []byte("---\n# lab\n" + strings.ReplaceAll(cleanYAML, "\n", " # note\n"))
	files["block list"] = []byte(strings.Replace(cleanYAML, "[-10, 2.5, 0.3]", "\n- -10\n- 2.5\n- 0.3", 1))
	files["quotes"] = []byte(strings.NewReplacer("1.PGM", `"1.PGM"`, "0.05", "'5e-2'").Replace(cleanYAML))
	files["other keys"] = []byte(cleanYAML + "docks: [{ name: a }]\nsaved:\n  by: me\nnote:\n")
	for name, data := range files {
		if got, err := maps.ReadROS(data); err != nil || got != want {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestBadYAMLNamesTheCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{old: cleanYAML, new: "", want: "empty"},
		{old: cleanYAML, new: "# nothing\n", want: "empty"},
		{old: cleanYAML, new: "just words", want: "not a ROS map"},
		{old: cleanYAML, new: "P5 1 1 255\n\x00", want: "not valid YAML"},
		{old: cleanYAML, new: strings.Repeat("#\n", 40000), want: "over 64 KiB"},
		{old: "0.3]", new: "0.3", want: "not valid YAML: line 3"},
		{old: "negate: 0", new: "negate: 0\nnegate: 1", want: "given twice"},
		{old: "negate: 0", new: "negate: 0\nNegate: 1", want: `"negate" is given twice`},
		{old: "1.PGM", new: "", want: "image must be a file's name"},
		{old: "1.PGM", new: "{ a: b }", want: "image must be a file's name"},
		{old: "0.05", new: "0,05", want: `such as 0.05, not "0,05"`},
		{old: "0.05", new: "0", want: "resolution must be above 0"},
		{old: "0.05", new: "-1", want: "resolution must be above 0"},
		{old: "0.05", new: "inf", want: "resolution must be above 0"},
		{old: ", 0.3", new: "", want: `[x, y, yaw], not "[-10, 2.5]"`},
		{old: "0.3", new: "north", want: "origin must be three numbers"},
		{old: "0.3", new: "nan", want: "origin must be three finite numbers"},
		{old: "negate: 0", new: "negate: 2", want: "negate must be 0, 1, true or false"},
		{old: "0.65", new: "65", want: "occupied_thresh must be from 0 to 1"},
		{old: "0.196", new: "-0.1", want: "free_thresh must be from 0 to 1"},
		{old: "0.196", new: "nan", want: "free_thresh must be from 0 to 1"},
		{old: "0.196", new: "0.7", want: "swap them"},
		{old: "trinary", new: "binary", want: `trinary, scale or raw, not "binary"`},
	} {
		_, err := editedROS(c.old, c.new)
		wantError(t, err, c.want)
	}
	for _, key := range []string{"image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"} {
		_, err := editedROS(key, "# "+key)
		wantError(t, err, "has no "+key)
	}
}

func TestAYAMLAloneAsksForItsImage(t *testing.T) {
	for _, name := range []string{"map.yaml", "maps/LAB.YML"} {
		_, err := maps.Read(maps.FormatOf(name), []byte(cleanYAML), defaults)
		wantError(t, err, `open "1.PGM"`)
	}
	_, err := maps.Read(maps.YAML, []byte("name: ci"), defaults)
	wantError(t, err, "has no image")
}

func FuzzROS(f *testing.F) {
	for _, data := range asPeopleSave(cleanYAML) {
		f.Add(data)
	}
	f.Add([]byte("a: &a [1, 2, 3]\n<<: { origin: *a }\nimage: !!str |\n  x\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ros, err := maps.ReadROS(data)
		if err != nil {
			return
		}
		// Under any description that is accepted, black or white is free.
		_, err = ros.Read([]byte("P1 2 1 0 1"), nil)
		if err != nil || ros.Image == "" || ros.Frame.Check() != nil {
			t.Errorf("accepted %+v: %v", ros, err)
		}
	})
}
