package maps_test

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
)

func countFree(g *grid.Grid) int { return strings.Count(strings.Join(g.Rows(), ""), ".") }

func TestPublicROSMaps(t *testing.T) {
	for _, c := range []struct {
		name  string
		size  grid.Size
		free  int
		frame maps.Frame
	}{
		{
			name: "turtlebot3", size: grid.Size{W: 384, H: 384}, free: 7939,
			frame: maps.Frame{Resolution: 0.05, X: -10, Y: -10},
		},
		{
			name: "warehouse", size: grid.Size{W: 286, H: 423}, free: 93698,
			frame: maps.Frame{Resolution: 0.05, X: -7, Y: -10.5},
		},
	} {
		path := gridtest.Data(t, "ros", c.name, "map.yaml")
		ros := gridtest.Must(maps.ReadROS(gridtest.Must(os.ReadFile(path))))
		picture := gridtest.Must(os.ReadFile(filepath.Join(filepath.Dir(path), ros.Image)))
		m := gridtest.Must(ros.Read(picture, nil))
		if m.Grid.Size != c.size || countFree(m.Grid) != c.free || ros.Frame != c.frame {
			t.Errorf("%s is %v with %d free pixels, in %+v", c.name, m.Grid.Size, countFree(m.Grid), ros.Frame)
		}
	}
}

// editedROS reads the clean YAML with each old text replaced by the new one after it.
func editedROS(oldNew ...string) (maps.ROS, error) {
	return maps.ReadROS([]byte(strings.NewReplacer(oldNew...).Replace(cleanYAML)))
}

func TestWhichGreysAreFree(t *testing.T) {
	// Their occupancies are 1, 0.996, 0.808, 0.804, 0.608, 0.204, 0.2, 0.19608, 0.192, 0.004 and 0.
	greys := []byte("P2 11 1 255 0 1 49 50 100 203 204 205 206 254 255")
	for _, c := range []struct {
		edits []string
		want  string
	}{
		{want: "########..."},
		{edits: []string{"negate: 0", "negate: 1"}, want: "...########"},
		{edits: []string{"negate: 0", "negate: true"}, want: "...########"},
		{edits: []string{"negate: 0", "negate: False"}, want: "########..."},
		{edits: []string{"0.196", "0.2"}, want: "######....."},
		{edits: []string{"0.196", "0.25"}, want: "#####......"},
		{edits: []string{"0.196", "0"}, want: "##########."},
		{edits: []string{"0.65", "0.196"}, want: "########..."},
		{edits: []string{"0.65", "1"}, want: "########..."},
		{edits: []string{"0.65", "0.2", "0.196", "0.2"}, want: "######....."},
		{edits: []string{"mode: trinary\n", ""}, want: "########..."},
		{edits: []string{"trinary", "scale"}, want: "########..."},
		{edits: []string{"trinary", "scale", "negate: 0", "negate: 1"}, want: "...########"},
		{edits: []string{"trinary", "raw"}, want: ".##########"},
		{edits: []string{"trinary", "raw", "negate: 0", "negate: 1", "0.196", "0.9"}, want: ".##########"},
	} {
		m := gridtest.Must(gridtest.Must(editedROS(c.edits...)).Read(greys, nil))
		if got := m.Grid.Rows()[0]; got != c.want {
			t.Errorf("%q: got %s, want %s", c.edits, got, c.want)
		}
	}
}

func TestROSColoursAndTransparency(t *testing.T) {
	pixels := []color.NRGBA{
		{R: 255, G: 255, B: 255, A: 255},
		{R: 255, G: 255, B: 255, A: 254},
		{R: 255, G: 255, B: 255},
		{R: 255, G: 255, A: 255},         // its luma is 226, though its mean is 170
		{R: 255, G: 150, B: 255, A: 255}, // its luma is 193, though its mean is 220
		{A: 255},
		{},
	}
	img := image.NewNRGBA(image.Rect(0, 0, len(pixels), 1))
	for x, pixel := range pixels {
		img.SetNRGBA(x, 0, pixel)
	}
	for mode, want := range map[string]string{"trinary": ".##.###", "scale": ".##.###", "raw": "#####.#"} {
		ros := gridtest.Must(editedROS("trinary", mode))
		m := gridtest.Must(ros.Read(encoded(img, png.Encode), nil))
		if got := m.Grid.Rows()[0]; got != want || ros.Mode.String() != mode {
			t.Errorf("%s: %v gave %s, want %s", mode, ros.Mode, got, want)
		}
	}
}

// The origin is that of the pixels as stored, so turning them would move the walls.
func TestROSIgnoresEXIF(t *testing.T) {
	m := gridtest.Must(gridtest.Must(editedROS()).Read(photo(6), nil))
	if m.Grid.Size != (grid.Size{W: 24, H: 16}) {
		t.Errorf("the map is %v", m.Grid.Size)
	}
}

func TestBadROSImagesNameTheCause(t *testing.T) {
	ros := gridtest.Must(editedROS())
	for data, want := range map[string]string{
		"":                     "missing or empty",
		cleanYAML:              "not an image",
		"P5 2 2 255\n\xFE\xFE": "cut short",
		"P5 20000 20000 255\n": "150 million",
		"P5 4097 2 255\n":      "at most 4096 across",
		"P2 2 1 255 0 205":     "check negate",
	} {
		_, err := ros.Read([]byte(data), nil)
		wantError(t, err, want)
	}
	_, err := maps.ROS{}.Read([]byte("P1 1 1 0"), nil)
	wantError(t, err, "resolution")
	ros.Mode = 7
	_, err = ros.Read([]byte("P1 1 1 0"), nil)
	wantError(t, err, "not ROSMode(7)")
}
