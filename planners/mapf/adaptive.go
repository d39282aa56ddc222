package mapf

import "pathlab/sim/random"

// No one size of group suits every task, and nor does one weight for the search. So the refiner keeps a record of
// each option, and mostly takes the one that has paid best. This is adaptive large neighbourhood search.

// record is what one option has gained lately, and with what effort.
type record struct{ gain, effort float64 }

func (r record) paysBetterThan(other record) bool { return r.gain*other.effort > other.gain*r.effort }

func (r *record) add(gain, effort int) {
	const decay = 0.998
	r.gain = decay*r.gain + float64(gain)
	r.effort = decay*r.effort + float64(effort)
}

// chooseOption returns the index of a record: mostly of the one that pays best, and now and then of any.
func chooseOption(records []record, source *random.Source) int {
	const exploreOneIn = 6
	choice := source.IntN(len(records))
	if source.IntN(exploreOneIn) == 0 {
		return choice
	}
	for other, record := range records {
		if record.paysBetterThan(records[choice]) {
			choice = other
		}
	}
	return choice
}
