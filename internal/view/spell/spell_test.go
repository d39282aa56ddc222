package spell_test

import (
	"fmt"
	"math"

	"pathlab/internal/view/spell"
)

func Example() {
	fmt.Println(spell.Count(-123456), spell.Plural(1, "run"), spell.Percent(0.12345), spell.Duration(0.0123))
	fmt.Println(spell.Amount(10), spell.Amount(2.71828), spell.Amount(12345.6), spell.Amount(math.NaN()))
	fmt.Println(spell.List([]string{"a", "b", "c"}))
	// Output:
	// -123,456 1 run 12.3% 12 ms
	// 10 2.718 12,346 –
	// a, b and c
}
