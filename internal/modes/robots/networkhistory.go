package robots

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"pathlab/learn/navigation"
	"pathlab/sim/robot"
)

// NetworkHistory is the neural learner's records, by world and then by iteration.
type NetworkHistory [][]navigation.Record

// Iterations is how many records each world has.
func (h NetworkHistory) Iterations() int {
	if len(h) == 0 {
		return 0
	}
	return len(h[0])
}

// Samples is how many decisions all the worlds had learned from after so many iterations.
func (h NetworkHistory) Samples(iterations int) (samples int64) {
	if iterations == 0 {
		return 0
	}
	for _, records := range h {
		samples += records[iterations-1].Samples
	}
	return samples
}

func (h NetworkHistory) lastValidation(world int) (robot.Summary, bool) {
	for _, r := range slices.Backward(h[world]) {
		if r.Validation.Episodes > 0 {
			return r.Validation, true
		}
	}
	return robot.Summary{}, false
}

// clipped returns a history that can be appended to without changing this one.
func (h NetworkHistory) clipped() (clipped NetworkHistory) {
	for _, records := range h {
		clipped = append(clipped, slices.Clip(records))
	}
	return clipped
}

func (h NetworkHistory) writeCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "iteration,world,samples,reward,entropy,training_success,clean_success,in_range,exchange")
	for i := range h.Iterations() {
		for world, records := range h {
			r := records[i]
			fmt.Fprintf(out, "%d,%d,%d,%.6g,%.6g,%.6g,", r.Iteration, world, r.Samples, r.Reward, r.Entropy, r.Success)
			validation := ","
			if v := r.Validation; v.Episodes > 0 {
				validation = fmt.Sprintf("%.6g,%.6g", v.CleanSuccess, v.InRange)
			}
			fmt.Fprintf(out, "%s,%s\n", validation, exchangeText(r.Donor))
		}
	}
	return out.Flush()
}
