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

func ExampleReadROS() {
	ros, err := maps.ReadROS([]byte(`
image: room.pgm
resolution: 0.5
origin: [-1, -2, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
`))
	if err != nil {
		log.Fatal(err)
	}
	// A program would read the file ros.Image, from the YAML's folder.
	room, err := ros.Read([]byte("P2 3 2 255  0 254 254  205 254 0"), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(room.Grid.Rows())
	fmt.Println(ros.Frame.ToMetres(1.5, 0.5, room.Grid.H)) // the centre of pixel (1, 0)
	// Output:
	// [#.. #.#]
	// -0.25 -1.25
}

func ExampleCourse() {
	course := maps.Course(maps.ArenaSize, 1)
	fmt.Println(course.Grid.Size, course.Start, course.Goal)
	// Output: 800x300 66,197 730,85
}
