package sprites

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"

	"git.sr.ht/~sbinet/gg"
)

const (
	turns   = 64 // directions in which art can face
	maxSize = 512
	// Zooming and resizing ask for ever new sizes, so what is kept of them has a limit.
	maxSpriteBytes = 32 << 20
)

// spriteKey is art at a size in pixels, and facing one way.
type spriteKey struct {
	art        Art
	size, turn int
}

// spriteCache keeps the sprites that have been rendered.
type spriteCache struct {
	all   map[spriteKey]*image.RGBA
	bytes int
	// The same sprite is often drawn many times in a row, so the latest of each art is at hand with no hashing.
	latest [artCount]struct {
		key    spriteKey
		sprite *image.RGBA
	}
}

func (c *spriteCache) get(key spriteKey) *image.RGBA {
	latest := &c.latest[key.art]
	if latest.key != key {
		latest.key = key
		latest.sprite = c.findOrRender(key)
	}
	return latest.sprite
}

func (c *spriteCache) findOrRender(key spriteKey) *image.RGBA {
	if sprite := c.all[key]; sprite != nil {
		return sprite
	}
	if c.bytes >= maxSpriteBytes {
		clear(c.all)
		c.bytes = 0
	}
	sprite := render(key)
	c.all[key] = sprite
	c.bytes += len(sprite.Pix)
	return sprite
}

func render(key spriteKey) *image.RGBA {
	sprite := image.NewRGBA(image.Rect(0, 0, key.size, key.size))
	p := pen{Context: gg.NewContextForRGBA(sprite), scale: float64(key.size) / artSide}
	p.Scale(p.scale, p.scale)
	p.RotateAbout(2*math.Pi*float64(key.turn)/turns, artSide/2, artSide/2)
	p.SetColor(White)
	drawings[key.art](p)
	return sprite
}

// Icon renders Pathlab's own icon, an agent. It is at least one pixel wide.
func Icon(size int) *image.RGBA {
	size = max(size, 1)
	icon := render(spriteKey{art: AgentBody, size: size})
	for i := 0; i < len(icon.Pix); i += 4 {
		pixel := binary.LittleEndian.Uint32(icon.Pix[i:])
		binary.LittleEndian.PutUint32(icon.Pix[i:], multiply(pixel, Hero.Pixel()))
	}
	eyes := render(spriteKey{art: AgentEyes, size: size})
	draw.Draw(icon, icon.Rect, eyes, image.Point{}, draw.Over)
	return icon
}
