package archive_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/store/archive"
)

var format = archive.Format{Name: "test", Version: 2}

func written(t *testing.T, format archive.Format, numbers ...float64) []byte {
	var data bytes.Buffer
	if err := archive.Write(&data, format, "contents", archive.Array("numbers", numbers)); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func read(data []byte) (string, []float64, error) {
	contents, parts, err := archive.Read[string](data, format)
	if err != nil {
		return "", nil, err
	}
	numbers, err := archive.ReadArray[float64](parts, "numbers")
	return contents, numbers, err
}

func TestNoFlippedBitOrCutChangesWhatIsRead(t *testing.T) {
	want := []float64{1, -2.5, 1e-300}
	sound := written(t, format, want...)
	refused := 0
	for i := range sound {
		flipped := bytes.Clone(sound)
		flipped[i] ^= 4
		for _, data := range [][]byte{flipped, sound[:i]} {
			contents, numbers, err := read(data)
			if err != nil {
				refused++
			} else if contents != "contents" || !slices.Equal(numbers, want) {
				t.Fatalf("at byte %d: %q, %v", i, contents, numbers)
			}
		}
	}
	if _, _, err := read(sound); err != nil || refused < len(sound) {
		t.Errorf("%v, with %d refused", err, refused)
	}
}

func TestWhatCannotBeUsedIsRefusedByName(t *testing.T) {
	for want, data := range map[string][]byte{
		"it is a table, not a test": written(t, archive.Format{Name: "table", Version: 1}),
		"reads up to version 2":     written(t, archive.Format{Name: "test", Version: 3}),
		"out of range":              written(t, format, math.NaN()),
	} {
		if _, _, err := read(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
