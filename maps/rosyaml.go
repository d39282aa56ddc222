package maps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v2"

	"pathlab/maps/textfile"
)

// maxYAMLBytes is hundreds of times the size of a real description.
const maxYAMLBytes = 64 << 10

// ReadROS reads the YAML of a ROS map. As in ROS, every key but mode is required, and other keys are ignored.
// Keys may be in any letter case.
func ReadROS(data []byte) (ROS, error) {
	fields, err := readYAML(data)
	if err != nil {
		return ROS{}, err
	}
	name, nameErr := fields.text("image", "a file's name, such as map.pgm")
	frame, frameErr := fields.frame()
	negate, negateErr := fields.negate()
	occupied, occupiedErr := fields.number("occupied_thresh", "a number such as 0.65")
	free, freeErr := fields.number("free_thresh", "a number such as 0.196")
	mode, modeErr := fields.mode()
	ros := ROS{Image: name, Frame: frame, Negate: negate, FreeThreshold: free, OccupiedThreshold: occupied, Mode: mode}
	if err := cmp.Or(nameErr, frameErr, negateErr, occupiedErr, freeErr, modeErr, ros.check()); err != nil {
		return ROS{}, err
	}
	return ros, nil
}

// yamlFields is the top level of a YAML file, by keys in lower case.
type yamlFields map[string]yamlValue

// yamlValue keeps a scalar or a list of scalars as it is spelled, since YAML would take a file named 010 for eight.
type yamlValue struct {
	text string
	list []string
}

// UnmarshalYAML leaves a value of any other shape empty. That is an error only under a key that is used.
func (v *yamlValue) UnmarshalYAML(decode func(any) error) error {
	if decode(&v.text) != nil && decode(&v.list) != nil {
		*v = yamlValue{}
	}
	return nil
}

func readYAML(data []byte) (yamlFields, error) {
	if len(data) > maxYAMLBytes {
		return nil, fmt.Errorf("the file is over %d KiB, which is too long for a ROS map's YAML", maxYAMLBytes>>10)
	}
	var spelled map[string]yamlValue
	if err := yaml.UnmarshalStrict([]byte(textfile.Decode(data)), &spelled); err != nil {
		return nil, yamlError(err)
	}
	if len(spelled) == 0 {
		return nil, errEmpty
	}
	fields := yamlFields{}
	for key, value := range spelled {
		key = strings.ToLower(key)
		if _, twice := fields[key]; twice {
			return nil, fmt.Errorf("the key %.40q is given twice", key)
		}
		fields[key] = value
	}
	return fields, nil
}

// yamlError rewords the decoder's errors, which speak of Go's types.
func yamlError(err error) error {
	if !errors.As(err, new(*yaml.TypeError)) {
		return errors.New("not valid YAML: " + strings.TrimPrefix(err.Error(), "yaml: "))
	}
	return errors.New("not a ROS map; it needs lines such as \"image: map.pgm\", with no key given twice")
}

// mistake says what a key should have held.
func (f yamlFields) mistake(key, want string) error {
	value, given := f[key]
	switch {
	case !given:
		return fmt.Errorf("the ROS map has no %s; add it, as %s", key, want)
	case value.list != nil:
		return fmt.Errorf("%s must be %s, not %.60q", key, want, "["+strings.Join(value.list, ", ")+"]")
	case value.text != "":
		return fmt.Errorf("%s must be %s, not %.60q", key, want, value.text)
	}
	return fmt.Errorf("%s must be %s", key, want)
}

func (f yamlFields) text(key, want string) (string, error) {
	if f[key].text == "" {
		return "", f.mistake(key, want)
	}
	return f[key].text, nil
}

func (f yamlFields) number(key, want string) (float64, error) {
	number, err := strconv.ParseFloat(f[key].text, 64)
	if err != nil {
		return 0, f.mistake(key, want)
	}
	return number, nil
}

func (f yamlFields) frame() (Frame, error) {
	resolution, err := f.number("resolution", "a number of metres such as 0.05")
	if err != nil {
		return Frame{}, err
	}
	const want = "three numbers, [x, y, yaw]"
	var origin [3]float64
	if len(f["origin"].list) != len(origin) {
		return Frame{}, f.mistake("origin", want)
	}
	for i, text := range f["origin"].list {
		origin[i], err = strconv.ParseFloat(text, 64)
		if err != nil {
			return Frame{}, f.mistake("origin", want)
		}
	}
	return Frame{Resolution: resolution, X: origin[0], Y: origin[1], Yaw: origin[2]}, nil
}

func (f yamlFields) negate() (bool, error) {
	switch strings.ToLower(f["negate"].text) {
	case "0", "false", "no", "n", "off":
		return false, nil
	case "1", "true", "yes", "y", "on":
		return true, nil
	}
	return false, f.mistake("negate", "0, 1, true or false")
}

func (f yamlFields) mode() (ROSMode, error) {
	value, given := f["mode"]
	if !given {
		return Trinary, nil
	}
	mode := slices.Index(rosModeNames, strings.ToLower(value.text))
	if mode < 0 {
		return Trinary, f.mistake("mode", "trinary, scale or raw")
	}
	return ROSMode(mode), nil
}
