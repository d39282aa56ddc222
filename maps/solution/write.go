package solution

import (
	"bufio"
	"io"
	"strconv"
)

// Write writes a line for each step, such as "0:(5,16),(21,29),", as mapf-visualizer reads it.
func (p Plan) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	var line []byte
	for step := range p.Makespan() + 1 {
		line = append(strconv.AppendInt(line[:0], int64(step), 10), ':')
		for agent := range p.Agents() {
			at := p.At(agent, step)
			line = strconv.AppendInt(append(line, '('), int64(at.X), 10)
			line = strconv.AppendInt(append(line, ','), int64(at.Y), 10)
			line = append(line, "),"...)
		}
		line = append(line, '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}
