package maps

import (
	"errors"
	"fmt"
	"image"
	"image/color"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// ROS is the description of a ROS occupancy map. [ReadROS] gets it from the YAML, and [ROS.Read] applies it to the
// image. A pixel's occupancy is 1 − grey/255, so that black is a wall.
type ROS struct {
	// Image is the image's path as the YAML gives it: absolute, or relative to the YAML's folder.
	Image string
	Frame Frame
	// Negate makes the occupancy grey/255 instead.
	Negate bool
	// FreeThreshold is the greatest occupancy of a free pixel.
	FreeThreshold float64
	// OccupiedThreshold is the least occupancy of a certain wall. It changes no tile, because a pixel between the
	// thresholds is not known to be free, and so is an obstacle too.
	OccupiedThreshold float64
	Mode              ROSMode
}

// ROSMode says what the greys of a ROS map mean.
type ROSMode int

const (
	// Trinary pixels are free, occupied or, between the thresholds, unknown.
	Trinary ROSMode = iota
	// Scale pixels between the thresholds are partly occupied. The same pixels are free as in [Trinary].
	Scale
	// Raw pixels hold their occupancy in percent, so only black is free. Negate and the thresholds do not apply.
	Raw
)

var rosModeNames = []string{Trinary: "trinary", Scale: "scale", Raw: "raw"}

func (m ROSMode) known() bool { return m >= Trinary && m <= Raw }

// String is the mode's name in the YAML.
func (m ROSMode) String() string {
	if !m.known() {
		return fmt.Sprintf("ROSMode(%d)", int(m))
	}
	return rosModeNames[m]
}

func (r ROS) check() error {
	if !r.Mode.known() {
		return fmt.Errorf("mode must be trinary, scale or raw, not %v", r.Mode)
	}
	if err := checkThreshold("free_thresh", r.FreeThreshold); err != nil {
		return err
	}
	if err := checkThreshold("occupied_thresh", r.OccupiedThreshold); err != nil {
		return err
	}
	if r.Mode != Raw && r.FreeThreshold > r.OccupiedThreshold {
		const crossed = "free_thresh %v is above occupied_thresh %v, so a pixel could be both; swap them"
		return fmt.Errorf(crossed, r.FreeThreshold, r.OccupiedThreshold)
	}
	return r.Frame.Check()
}

func checkThreshold(key string, threshold float64) error {
	if threshold >= 0 && threshold <= 1 {
		return nil
	}
	return fmt.Errorf("%s must be from 0 to 1, not %v", key, threshold)
}

// Read makes one tile of each pixel of the map's image. Free pixels are floor. Occupied and unknown pixels, and any
// that are not opaque, are obstacles. As in ROS, a colour counts as its luma, and an EXIF orientation is ignored.
func (r ROS) Read(data []byte, yield work.Yield) (Map, error) {
	if err := r.check(); err != nil {
		return Map{}, err
	}
	if len(data) == 0 {
		return Map{}, errors.New("the image is missing or empty")
	}
	file, err := openImage(data)
	if errors.Is(err, image.ErrFormat) {
		return Map{}, errors.New("not an image; a ROS map needs a " + imageKinds)
	}
	if err != nil {
		return Map{}, err
	}
	if file.size.Check() != nil {
		return Map{}, fmt.Errorf("the image has %v pixels, and a map is at most %d across; "+
			"crop it, or scale it down and raise the resolution to match", file.size, grid.MaxSide)
	}
	img, err := file.decode(yield)
	if err != nil {
		return Map{}, err
	}
	g := r.tiles(img, file.size, yield)
	if allBlocked(g) {
		return Map{}, errors.New("nothing in the image is free; check negate, free_thresh and mode in the YAML")
	}
	return Map{Grid: g, Cell: 1}, nil
}

func (r ROS) tiles(img image.Image, size grid.Size, yield work.Yield) *grid.Grid {
	var free [256]bool
	for grey := range free {
		free[grey] = r.isFree(grey)
	}
	g := grid.New(size)
	strip := image.NewRGBA(image.Rect(0, 0, size.W, 1))
	for y := range size.H {
		yield.Now()
		copyRow(strip, img, y)
		row := g.Row(y)
		for x := range row {
			pixel := strip.RGBAAt(x, 0)
			luma, _, _ := color.RGBToYCbCr(pixel.R, pixel.G, pixel.B)
			if pixel.A != 0xFF || !free[luma] {
				row[x] = grid.Obstacle
			}
		}
	}
	return g
}

func (r ROS) isFree(grey int) bool {
	switch {
	case r.Mode == Raw:
		return grey == 0
	case r.Negate:
		return float64(grey)/255 <= r.FreeThreshold
	}
	return float64(255-grey)/255 <= r.FreeThreshold
}
