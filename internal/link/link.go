// Package link writes a session as the fragment of a URL, and reads it back.
// A fragment is a query string whose keys are the settings' names, plus version, mode and tiles.
package link

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
)

const version = 1

// MaxShared is the longest fragment that is offered for sharing, since mail and chat cut long links.
const MaxShared = 64 << 10

// maxLength and maxTiles bound what a link can make the reader hold. The largest map just fits.
const (
	maxLength = 2 << 20
	maxTiles  = grid.MaxSide * (grid.MaxSide + 256)
)

// Encode describes a session. A map that its settings do not reproduce travels as compressed tiles.
func Encode(s mode.Session) string {
	query := url.Values{"version": {strconv.Itoa(version)}, "mode": {s.Kind.Name()}}
	settings := s.Portable()
	if s.World.Generated() {
		settings = append(settings, s.World.Settings().Where(func(d *setting.Setting) bool { return d.Role == setting.Source })...)
	} else {
		var packed bytes.Buffer
		zipper, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
		_ = maps.WriteSetup(zipper, "", nil, s.World.Grid) // memory takes any write, and the window makes no other specials
		_ = zipper.Close()
		query.Set("tiles", base64.RawURLEncoding.EncodeToString(packed.Bytes()))
	}
	for _, d := range settings {
		if d.Changed() {
			query.Set(d.Name, d.Value.String())
		}
	}
	return query.Encode()
}

// Decode reads a fragment as a setup.
func Decode(fragment string) (maps.Setup, error) {
	if len(fragment) > maxLength {
		return maps.Setup{}, errors.New("it is over the limit of 2 MB")
	}
	query, err := url.ParseQuery(strings.TrimPrefix(fragment, "#"))
	if err != nil {
		return maps.Setup{}, fmt.Errorf("it is damaged (%w)", err)
	}
	setup := maps.Setup{Mode: query.Get("mode"), Values: setting.Values{}}
	for name := range query {
		switch text := query.Get(name); name {
		case "mode":
		case "version":
			if text != strconv.Itoa(version) {
				return setup, fmt.Errorf("it is version %.20q, and this Pathlab reads version %d", text, version)
			}
		case "tiles":
			if setup.Tiles, err = unpack(text); err != nil {
				return setup, fmt.Errorf("its map is damaged or cut short (%w)", err)
			}
		default:
			setup.Values[name] = text
		}
	}
	return setup, nil
}

func unpack(text string) (*grid.Grid, error) {
	unzipper, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text)))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(unzipper, maxTiles))
	if err != nil {
		return nil, err
	}
	if len(data) == maxTiles {
		return nil, errors.New("it unpacks to more than the largest map")
	}
	m, err := maps.Read(maps.TOML, data, maps.ImageOptions{})
	return m.Grid, err
}
