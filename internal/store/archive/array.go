package archive

import (
	"encoding/binary"
	"errors"
	"math"
)

// Number is what an array can hold. It is stored little-endian.
type Number interface {
	float64 | float32 | uint64 | uint32 | uint8
}

// Array makes a part of some numbers.
func Array[N Number](name string, numbers []N) Part {
	data := make([]byte, 0, binary.Size(numbers))
	data, _ = binary.Append(data, binary.LittleEndian, numbers) // these types always encode
	return Part{Name: name, Data: data}
}

// ReadArray is the inverse of [Array]. It refuses a number that is not finite, or so large that a sum would not be.
func ReadArray[N Number](r *Reader, name string) ([]N, error) {
	data, err := r.Part(name)
	if err != nil {
		return nil, err
	}
	numbers := make([]N, len(data)/binary.Size(N(0)))
	if _, err := binary.Decode(data, binary.LittleEndian, numbers); err != nil {
		return nil, Damaged(err)
	}
	for _, n := range numbers {
		if inRange := math.Abs(float64(n)) < 1e100; !inRange {
			return nil, Damaged(errors.New(name + " holds a number out of range"))
		}
	}
	return numbers, nil
}
