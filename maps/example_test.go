package maps_test

import (
	"bytes"
	"fmt"
	"log"
	"slices"

	"pathlab/maps"
	"pathlab/sim/grid"
)

func Example() {
	tiles := maps.Maze(grid.Size{W: 7, H: 5}, 1)
	var file bytes.Buffer
	if err := maps.WritePNG(&file, tiles); err != nil {
		log.Fatal(err)
	}
	read, err := maps.ReadImage(file.Bytes(), maps.ImageOptions{Threshold: maps.DefaultThreshold})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(read.Grid.Size, slices.Equal(read.Grid.Rows(), tiles.Rows()))
	// Output: 7x5 true
}
