package textfile_test

import (
	"fmt"

	"pathlab/maps/textfile"
)

func ExampleLines() {
	for number, line := range textfile.Lines([]byte("\uFEFFfirst \r\n\r\nsecond\r")) {
		fmt.Println(number, line)
	}
	// Output:
	// 1 first
	// 3 second
}

func ExampleReadTOML() {
	table, version, err := textfile.ReadTOML([]byte("version = 1\nMap_Seed = 7\nstart = [3, 4]"), 2)
	fmt.Println(version, table["map-seed"], textfile.ValueText(table["start"]), err)
	// Output: 1 7 3,4 <nil>
}
