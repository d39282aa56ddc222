package sprites

import (
	"pathlab/sim/grid"
)

// The theme.
const (
	Backdrop Color = 0x0E1117FF
	Panel    Color = 0x161A23FF
	Raised   Color = 0x222836FF
	Hover    Color = 0x2E3648FF
	Border   Color = 0x272D3CFF
	Ink      Color = 0xE8ECF4FF
	Muted    Color = 0x939DB2FF
	Faint    Color = 0x5B6478FF
	Accent   Color = 0x62AEFFFF
	Good     Color = 0x53D6A5FF
	Caution  Color = 0xF7BE55FF
	Bad      Color = 0xFF7080FF
	White    Color = 0xFFFFFFFF
	Outline  Color = 0x1A1D2BFF
)

// What is drawn over a map.
const (
	Visited   Color = 0x4B2FBFFF
	Frontier  Color = 0xFFE14DFF
	Route     Color = 0xFF4F6DFF
	Reference Color = 0xFFFFFFFF
	Hero      Color = 0xFFB84AFF
	Teleport  Color = 0x9B4DF0FF
	Jump      Color = 0x0E9C94FF
)

// Ground returns the colour of a tile on screen.
func Ground(t grid.Tile) Color {
	return groundColours[t&7] // the mask spares a bounds check
}

var groundColours = [8]Color{
	grid.Floor:    0xE3DDCBFF,
	grid.Grass:    0x8FC47CFF,
	grid.Water:    0x5FA5DEFF,
	grid.Trap:     0xEBA55CFF,
	grid.Special:  0xE3DDCBFF,
	grid.Obstacle: 0x454C61FF,
}

// Series returns the i-th of a cycle of colours that are easy to tell apart.
func Series(i int) Color {
	colours := [...]Color{
		0xFFB84AFF, 0x4F9DFFFF, 0xFF5C7AFF, 0x2FCFA5FF, 0xB583FFFF, 0xF5E663FF,
		0xFF8FD0FF, 0x5FE0F0FF, 0xFF8347FF, 0xA6E05AFF, 0x8088FFFF, 0xF2F2F2FF,
	}
	i %= len(colours)
	if i < 0 {
		i += len(colours)
	}
	return colours[i]
}

var heatScale = func() (scale [256]Color) {
	stops := []Color{0x3B1766FF, 0x414487FF, 0x2A788EFF, 0x22A884FF, 0x7AD151FF, 0xFDE725FF}
	for i := range scale {
		at := float64(i) / 256 * float64(len(stops)-1)
		below := int(at)
		scale[i] = stops[below].Mix(stops[below+1], at-float64(below))
	}
	return scale
}()

// Heat maps 0…1 to a scale in the manner of viridis, whose lightness rises steadily,
// so that it reads with any colour vision.
func Heat(share float64) Color {
	if share > 0 {
		return heatScale[int(min(share, 1)*255)]
	}
	return heatScale[0]
}
