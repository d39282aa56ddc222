package serve

import (
	"encoding/binary"
	"math"
)

// element is the type of an array's numbers, by NumPy's name for it.
type element struct {
	name string
	size int
}

var (
	boolElement    = element{name: "bool", size: 1}
	int64Element   = element{name: "int64", size: 8}
	float32Element = element{name: "float32", size: 4}
	float64Element = element{name: "float64", size: 8}
)

// array is a part of a message, in row-major order. The client is told its exported fields.
type array struct {
	Name   string `json:"name"`
	Type   string `json:"type"`
	Shape  []int  `json:"shape"`
	Offset int    `json:"offset"`

	data []byte
}

func (a *array) setBool(i int, value bool) {
	a.data[i] = 0
	if value {
		a.data[i] = 1
	}
}

func (a *array) setInt64(i, value int) { binary.LittleEndian.PutUint64(a.data[8*i:], uint64(value)) }

func (a *array) setFloat32(i int, value float32) {
	binary.LittleEndian.PutUint32(a.data[4*i:], math.Float32bits(value))
}

func (a *array) setFloat64(i int, value float64) {
	binary.LittleEndian.PutUint64(a.data[8*i:], math.Float64bits(value))
}

// layout places arrays one after another in a message. Each has a row for each episode of the batch.
type layout struct {
	Arrays []*array `json:"arrays"`
	Size   int      `json:"size"`

	rows int
}

// add appends an array whose rows have that shape. It can be written once the layout has been allocated.
func (l *layout) add(name string, of element, shape ...int) *array {
	const alignment = 8
	a := &array{Name: name, Type: of.name, Shape: append([]int{l.rows}, shape...)}
	a.Offset = (l.Size + alignment - 1) / alignment * alignment
	size := of.size
	for _, length := range a.Shape {
		size *= length
	}
	l.Size = a.Offset + size
	l.Arrays = append(l.Arrays, a)
	return a
}

// allocate returns the message that the arrays write into.
func (l *layout) allocate() []byte {
	message := make([]byte, l.Size)
	for _, a := range l.Arrays {
		a.data = message[a.Offset:]
	}
	return message
}

func (a *array) setFloat32s(first int, values []float32) {
	out := a.data[4*first:]
	for _, value := range values {
		binary.LittleEndian.PutUint32(out, math.Float32bits(value))
		out = out[4:]
	}
}

// setScaled writes each value times a scale, as a float32.
func (a *array) setScaled(first int, values []float64, scale float64) {
	out := a.data[4*first:]
	for _, value := range values {
		binary.LittleEndian.PutUint32(out, math.Float32bits(float32(value*scale)))
		out = out[4:]
	}
}
