package setup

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

	"pathlab/internal/setup/setting"
	"pathlab/internal/store/memo"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// A link's fragment is a query string. Its keys are the settings' names, and version, mode, tiles, and
// file.NAME for the contents of each input. Tiles and files are compressed.

const linkVersion = 2

// LongestSharedLink is the longest fragment that is offered for sharing, since mail and chat cut long links.
const LongestSharedLink = 64 << 10

// LongestLink is the longest fragment that is read.
const LongestLink = 2 << 20

// mostUnpacked bounds what a link can make the reader hold. The largest map just fits, with some files.
const mostUnpacked = 2 * grid.MaxSide * grid.MaxSide

const filePrefix = "file."

// Link returns the setup as the fragment of a URL. A map that its settings make again needs no tiles.
func (s Setup) Link() string {
	query := s.Storable().query()
	if !s.generated {
		query.Set("tiles", s.packedTiles())
	}
	return query.Encode()
}

// LinkWithoutMap is [Setup.Link] for a reader that has the map and the common settings from elsewhere.
func (s Setup) LinkWithoutMap() string {
	query := s.WithoutImage().query()
	for _, common := range newCommon(s.Schema.Atlas).Settings {
		query.Del(common.Name)
	}
	return query.Encode()
}

func (s Setup) query() url.Values {
	query := url.Values{"version": {strconv.Itoa(linkVersion)}, "mode": {s.Schema.Mode()}}
	for _, d := range s.storedSettings() {
		query.Set(d.Name, d.Value.String())
	}
	for name, file := range s.files {
		packed, _ := packedFiles.Get(file, func() (string, error) { return pack(file.Data), nil })
		query.Set(filePrefix+name, packed)
	}
	return query
}

// A page stores its setups after every change, and most changes leave the tiles and the files alone.
var (
	packedFiles memo.Table[setting.File, string]
	packedGrids memo.Table[grid.Grid, string]
)

func (s Setup) packedTiles() string {
	packed, _ := packedGrids.Get(s.Tiles, func() (string, error) {
		var text bytes.Buffer
		_ = maps.WriteTOML(&text, maps.Map{Grid: s.Tiles}) // a setup holds no special that a file cannot
		return pack(text.Bytes()), nil
	})
	return packed
}

func pack(data []byte) string {
	var packed bytes.Buffer
	zipper, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed) // a valid level
	_, _ = zipper.Write(data)                                 // memory takes any write
	_ = zipper.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// ReadLink reads a fragment as a layer.
func ReadLink(fragment string) (Layer, error) {
	if len(fragment) > LongestLink {
		return Layer{}, errors.New("it is over the limit of 2 MB")
	}
	query, err := url.ParseQuery(strings.TrimPrefix(fragment, "#"))
	if err != nil {
		return Layer{}, fmt.Errorf("it is damaged (%w)", err)
	}
	layer := Layer{Mode: query.Get("mode"), Values: setting.Values{}}
	for key := range query {
		if key != "mode" && key != "version" && key != "tiles" && !strings.HasPrefix(key, filePrefix) {
			layer.Values[key] = query.Get(key)
		}
	}
	if err := layer.unpackAll(query); err != nil {
		return Layer{}, err
	}
	// A link with a version was written by Pathlab, and one without by hand.
	layer.Complete = query.Has("version")
	switch version := query.Get("version"); version {
	case "", strconv.Itoa(linkVersion):
		return layer, nil
	case "1":
		return FromVersion1(layer), nil
	default:
		return Layer{}, fmt.Errorf("it is version %.20q, and this Pathlab reads up to version %d", version, linkVersion)
	}
}

func (l *Layer) unpackAll(query url.Values) error {
	allowance := mostUnpacked
	for key := range query {
		name, isFile := strings.CutPrefix(key, filePrefix)
		if !isFile && key != "tiles" {
			continue
		}
		data, err := unpack(query.Get(key), allowance)
		allowance -= len(data)
		if err == nil && isFile {
			err = l.carry(name, data)
		} else if err == nil {
			var m maps.Map
			m, err = maps.Read(maps.TOML, data, maps.ImageOptions{})
			l.Tiles = m.Grid
		}
		if err != nil {
			return fmt.Errorf("its %.40s is damaged or cut short (%w)", strings.Replace(name, "tiles", "map", 1), err)
		}
	}
	return nil
}

func unpack(text string, allowance int) ([]byte, error) {
	unzipper, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text)))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(unzipper, int64(allowance)+1))
	if len(data) > allowance {
		return nil, errors.New("it unpacks to more than the largest map")
	}
	return data, err
}
