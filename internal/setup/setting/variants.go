package setting

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// MostVariants is the longest list of them.
const MostVariants = 11

// Variants is a list of changes to a setup, each of which makes another run of it.
// One is written as NAME=VALUE, or several of those joined by +. An option of the main choice needs no NAME.
type Variants struct {
	Main *Setting

	variable *[]Values
}

// VariantsOf declares a list of variants. The main setting is a choice.
func VariantsOf(variable *[]Values, name string, main *Setting, help string) *Setting {
	*variable = nil
	return declare(Variants{Main: main, variable: variable}, name, help)
}

// Set implements [Value]. Only the main choice's values are checked here, and the rest when a run starts.
func (v Variants) Set(text string) error {
	var list []Values
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		variant, err := v.parse(strings.ToLower(item))
		if err != nil {
			return err
		}
		if len(list) == MostVariants {
			return fmt.Errorf("the limit is %d", MostVariants)
		}
		list = append(list, variant)
	}
	*v.variable = list
	return nil
}

func (v Variants) parse(item string) (Values, error) {
	variant := Values{}
	for change := range strings.SplitSeq(item, "+") {
		name, value, named := strings.Cut(change, "=")
		if !named {
			name, value = v.Main.Name, change
		}
		if options := v.Main.Value.(*Choice).Options; name == v.Main.Name && !slices.Contains(options, value) {
			return nil, fmt.Errorf("use SETTING=VALUE or one of %s, not %.40q", strings.Join(options, ", "), value)
		}
		if name == "" || value == "" {
			return nil, fmt.Errorf("write a change as SETTING=VALUE, not %.40q", change)
		}
		variant[name] = value
	}
	return variant, nil
}

// Items returns each variant as text.
func (v Variants) Items() (items []string) {
	for _, variant := range *v.variable {
		var changes []string
		for _, name := range variant.Names() {
			changes = append(changes, strings.TrimPrefix(name+"="+variant[name], v.Main.Name+"="))
		}
		items = append(items, strings.Join(changes, "+"))
	}
	return items
}

// Title is what people call an item.
func (v Variants) Title(item string) string {
	main := v.Main.Value.(*Choice)
	if i := slices.Index(main.Options, item); i >= 0 {
		return main.Titles[i]
	}
	return inWords(strings.NewReplacer("=", " ", "+", ", ").Replace(item))
}

// Toggled returns the text of the list without an item that it has, or with one that it lacks.
func (v Variants) Toggled(item string) string {
	items := v.Items()
	if i := slices.Index(items, item); i >= 0 {
		return strings.Join(slices.Delete(items, i, i+1), ",")
	}
	return strings.Join(append(items, item), ",")
}

func (v Variants) String() string { return strings.Join(v.Items(), ",") }

// Type implements [Value].
func (Variants) Type() string { return "LIST" }

// Separator implements [List].
func (Variants) Separator() string { return "," }

// List is a value whose flag may be given several times.
type List interface {
	// Separator goes between the flags' texts, or is empty if the last flag replaces the others.
	Separator() string
}
