package sprites

import "math/bits"

// Color is 0xRRGGBBAA, with alpha not premultiplied. The zero value is transparent.
type Color uint32

const alphaMask Color = 0xFF

// Channels returns red, green, blue and alpha.
func (c Color) Channels() (r, g, b, a uint32) {
	return uint32(c >> 24), uint32(c >> 16 & 0xFF), uint32(c >> 8 & 0xFF), uint32(c & 0xFF)
}

// RGBA implements color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	const widen = 0x101 // takes 0xFF to 0xFFFF
	r, g, b, a = c.Channels()
	a *= widen
	return r * a / 0xFF, g * a / 0xFF, b * a / 0xFF, a
}

// Fade multiplies the opacity, which stays between transparent and opaque.
func (c Color) Fade(share float64) Color {
	alpha := limit(float64(c&alphaMask)*share, 0xFF)
	return c&^alphaMask | Color(alpha)
}

// Mix returns the colour that share of the way from c to d. It goes no further than either.
func (c Color) Mix(d Color, share float64) Color {
	weight := limit(share*256, 256)
	mixed := scale(uint32(c), 256-weight) + scale(uint32(d), weight)
	return Color(mixed) | c&d&alphaMask // rounding down must not make two opaque colours translucent
}

// limit rounds x down to a whole number from 0 to most. NaN becomes 0.
func limit(x, most float64) uint32 {
	switch {
	case x >= most:
		return uint32(most)
	case x > 0:
		return uint32(x)
	}
	return 0
}

// Pixel returns the premultiplied bytes R, G, B, A as one little-endian word.
func (c Color) Pixel() uint32 {
	bytes := bits.ReverseBytes32(uint32(c &^ alphaMask))
	alpha := uint32(c & alphaMask)
	weight := alpha + alpha>>7 // stretches 0…255 to 0…256
	return scale(bytes, weight) | alpha<<24
}

// scale multiplies each of four bytes by weight/256. It takes every other byte at once,
// since the gaps between them leave room for the products.
func scale(bytes, weight uint32) uint32 {
	const alternate = 0x00FF00FF
	even := (bytes & alternate) * weight
	odd := (bytes >> 8 & alternate) * weight
	return even>>8&alternate | odd&^alternate
}

// multiply tints one pixel by another, channel by channel, with 0xFF standing for 1.
func multiply(a, b uint32) (product uint32) {
	for shift := 0; shift < 32; shift += 8 {
		channel := a >> shift & 0xFF
		weight := b>>shift&0xFF + 1
		product |= (channel * weight >> 8) << shift
	}
	return product
}
