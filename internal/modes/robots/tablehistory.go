package robots

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"

	"pathlab/learn/worlds"
)

// TableHistory is the learning curves of the guided or the classic learner.
type TableHistory struct {
	Records []worlds.Record
	Links   [][2]int
	// Resolution is the metres to a pixel of the records' distances, or 0 if the map had no scale.
	Resolution float64
}

// Distance returns a record's distance for a link, in the map's units.
func (h TableHistory) Distance(r worlds.Record, link int) float64 {
	return r.Distances[link] * cmp.Or(h.Resolution, 1)
}

func scoresOf(r worlds.Record) []float64 {
	return []float64{r.MeanReward, r.LeastReward, r.GreatestReward, r.Formation, r.Trajectory}
}

// numbers lays the records end to end: the five scores, the donor, and a distance for each link.
func (h TableHistory) numbers() (numbers []float64) {
	for _, r := range h.Records {
		numbers = append(numbers, scoresOf(r)...)
		numbers = append(numbers, float64(r.Donor))
		numbers = append(numbers, r.Distances...)
	}
	return numbers
}

// recordsOf is the inverse of [TableHistory.numbers]. It leaves out a record that is cut short.
func recordsOf(numbers []float64, links int) (records []worlds.Record) {
	const beforeDistances = 6
	width := beforeDistances + links
	for ; len(numbers) >= width; numbers = numbers[width:] {
		records = append(records, worlds.Record{
			MeanReward:     numbers[0],
			LeastReward:    numbers[1],
			GreatestReward: numbers[2],
			Formation:      numbers[3],
			Trajectory:     numbers[4],
			Donor:          int(numbers[5]),
			Distances:      numbers[beforeDistances:width],
		})
	}
	return records
}

func (h TableHistory) writeCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "iteration,mean_reward,least_reward,greatest_reward,formation_disruption,trajectory_disruption")
	for _, link := range h.Links {
		fmt.Fprintf(out, ",distance_%d_%d", link[0], link[1])
	}
	fmt.Fprintln(out, ",exchange")
	var line []byte
	for i, r := range h.Records {
		line = strconv.AppendInt(line[:0], int64(i+1), 10)
		numbers := scoresOf(r)
		for link := range h.Links {
			numbers = append(numbers, h.Distance(r, link))
		}
		for _, x := range numbers {
			line = strconv.AppendFloat(append(line, ','), x, 'g', 8, 64)
		}
		fmt.Fprintf(out, "%s,%s\n", line, exchangeText(r.Donor))
	}
	return out.Flush()
}

func exchangeText(donor int) string {
	switch donor {
	case worlds.NoDonor:
		return ""
	case worlds.Merged:
		return "merge"
	}
	return fmt.Sprint("world ", donor)
}
