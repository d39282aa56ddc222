package setup

import (
	"crypto/sha256"
	"fmt"

	"pathlab/internal/setup/setting"
	"pathlab/internal/store/memo"
	"pathlab/maps"
)

var fileDigests memo.Table[setting.File, [sha256.Size]byte]

// Digest identifies all that decides the run's result: the command, the values, the tiles and the inputs' contents.
func (s Setup) Digest() [sha256.Size]byte {
	hash := sha256.New()
	fmt.Fprintln(hash, s.Schema.Command)
	for _, d := range s.storedSettings() {
		if d.Role != setting.Layer {
			fmt.Fprintf(hash, "%s=%q\n", d.Name, d.Value)
		}
		if file := s.files[d.Name]; file != nil {
			digest, _ := fileDigests.Get(file, func() ([sha256.Size]byte, error) {
				return sha256.Sum256(file.Data), nil
			})
			hash.Write(digest[:])
		}
	}
	_ = maps.WriteTiles(hash, s.Tiles) // a hash takes any write
	return [sha256.Size]byte(hash.Sum(nil))
}
