package maps_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func wantRows(t *testing.T, name string, data []byte, want ...string) {
	t.Helper()
	m, err := maps.ReadImage(data, defaults)
	if err != nil {
		t.Errorf("%s: %v", name, err)
	} else if !slices.Equal(m.Grid.Rows(), want) {
		t.Errorf("%s: got %q, want %q", name, m.Grid.Rows(), want)
	}
}

// netpbmFiles all hold the rows "#.." and ".#.".
func netpbmFiles() map[string]string {
	samples := func(wall, floor string) string { return wall + floor + floor + floor + wall + floor }
	return map[string]string{
		"plain PBM":            "P1\n3 2\n1 0 0\n0 1 0\n",
		"plain PBM, no spaces": "P1 3 2 100010",
		"raw PBM":              "P4\n3 2\n\x80\x40",
		"plain PGM":            "P2\n3 2\n255\n" + samples("205 ", "206 "),
		"plain PGM, CRLF":      "P2\r\n# note\r\n3 2\r\n255\r\n0 255 255\r\n255 0 255",
		"plain PGM, 4 bits":    "P2 3 2 15 " + samples("12 ", "13 "),
		"plain PGM, 16 bits":   "P2 3 2 65535 " + samples("255 ", "65280 "),
		"raw PGM":              "P5\n# CREATOR: a saver\n3 2\n255\n" + samples("\xCD", "\xFE"),
		"raw PGM, dark first":  "P5 3 2 255\n" + samples("\n", "\xFE"), // the grey 10 is not white space
		"raw PGM, 10 bits":     "P5 3 2 1023\n" + samples("\x02\xFF", "\x03\xFF"),
		"raw PGM, 16 bits":     "P5 3 2 65535\n" + samples("\x00\xFF", "\xFF\x00"),
		"plain PPM":            "P3 3 2 255 " + samples("255 0 0 ", "250 240 230 "),
		"plain PPM, 16 bits":   "P3 3 2 1000 " + samples("1000 0 0 ", "990 980 970 "),
		"raw PPM":              "P6 3 2 255\n" + samples("\xFF\x00\x00", "\xFA\xF0\xE6"),
		"raw PPM, 16 bits":     "P6 3 2 65535\n" + samples("\xFF\xFF\x00\xFF\x00\xFF", "\xFA\x00\xF0\x00\xE6\x00"),
	}
}

func TestEveryKindOfNetpbm(t *testing.T) {
	for name, file := range netpbmFiles() {
		wantRows(t, name, []byte(file), "#..", ".#.")
	}
}

func TestBadNetpbmNamesTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"P5 20000 20000 255\n":           "150 million",
		"P4 4294967296 4294967297\n":     "150 million", // the product overflows
		"P6 0 5 255\n":                   "150 million",
		"P5\n# cut off in a comm":        "cut short",
		"P2 2 1 255 0 # cut off in a co": "cut short",
		"P5 2 1 255\n\xFE":               "cut short",
		"P4 9 1\n\x00":                   "cut short",
		"P3 1 1 255 255 255":             "cut short",
		"P5 1 1 0\n\x00":                 "damaged",
		"P2 1 1 15 16":                   "damaged",
		"P5 2 1 15\n\x0F\x10":            "brighter than its header allows",
		"P7\nWIDTH 1\n":                  "not a map",
	} {
		_, err := maps.ReadImage([]byte(file), defaults)
		wantError(t, err, want)
	}
}

// photo is a JPEG of 3×2 blocks of 8 pixels, stored as "##." over "...", with an EXIF orientation.
func photo(orientation byte) []byte {
	img := image.NewGray(image.Rect(0, 0, 24, 16))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 0, 16, 8), image.Black, image.Point{}, draw.Src)
	file := encoded(img, encodeJPEG)
	exif := slices.Concat(
		[]byte("\xFF\xE1\x00\x22Exif\x00\x00"),                     // a segment of 34 bytes
		[]byte("MM\x00\x2A\x00\x00\x00\x08\x00\x01"),               // big-endian, with one tag
		[]byte{0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0}, // the orientation, as one short
		[]byte{0, 0, 0, 0},
	)
	return slices.Insert(file, 2, exif...)
}

func TestPhotosAreTurnedUpright(t *testing.T) {
	for orientation, want := range map[byte][]string{
		1: {"##.", "..."},
		2: {".##", "..."},
		3: {"...", ".##"},
		4: {"...", "##."},
		5: {"#.", "#.", ".."},
		6: {".#", ".#", ".."},
		7: {"..", ".#", ".#"},
		8: {"..", "#.", "#."},
		9: {"##.", "..."}, // no such orientation
	} {
		m := gridtest.Must(maps.ReadImage(photo(orientation), maps.ImageOptions{Cell: 8, Threshold: 128}))
		if !slices.Equal(m.Grid.Rows(), want) {
			t.Errorf("orientation %d: got %q, want %q", orientation, m.Grid.Rows(), want)
		}
	}
	whole := photo(6)
	_, err := maps.ReadImage(whole[:len(whole)-10], defaults)
	wantError(t, err, "cut short")
}

// bmpRow is a BMP of 2×1 pixels, with the 124-byte header that allows alpha.
func bmpRow(bits, compression uint32, palette, pixels string) []byte {
	const headers = 14 + 124
	offset := uint32(headers + len(palette))
	fields := []uint32{
		offset + uint32(len(pixels)), 0, offset,
		124, 2, 1, bits<<16 | 1, compression, uint32(len(pixels)), 0, 0, uint32(len(palette) / 4),
	}
	file := gridtest.Must(binary.Append([]byte("BM"), binary.LittleEndian, fields))
	return slices.Concat(file, make([]byte, headers-len(file)), []byte(palette+pixels))
}

func TestABMPsPaddingIsNotTransparency(t *testing.T) {
	wantRows(t, "padded", bmpRow(32, 0, "", "\x00\x00\x00\x00\xFF\xFF\xFF\x00"), "#.")
	wantRows(t, "real alpha", bmpRow(32, 0, "", "\x00\x00\x00\x00\x00\x00\x00\xFF"), ".#")
}

func TestUnsupportedKindsAreNotCalledDamaged(t *testing.T) {
	runLength := bmpRow(8, 1, "\x00\x00\x00\x00\xFF\xFF\xFF\x00", "\x01\x00\x01\x01\x00\x01")
	_, err := maps.ReadImage(runLength, defaults)
	wantError(t, err, "this kind of BMP is not supported")

	const baseline, arithmetic = "\xFF\xC0", "\xFF\xC9"
	_, err = maps.ReadImage(bytes.Replace(photo(1), []byte(baseline), []byte(arithmetic), 1), defaults)
	wantError(t, err, "this kind of JPEG is not supported")
}

func FuzzImage(f *testing.F) {
	for _, file := range netpbmFiles() {
		f.Add([]byte(file))
	}
	f.Add(photo(6))
	f.Add(bmpRow(32, 0, "", "\x00\x00\x00\x00\xFF\xFF\xFF\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := maps.ReadImage(data, defaults); err == nil && m.Grid.Check() != nil {
			t.Errorf("accepted a map of %v", m.Grid.Size)
		}
	})
}
