package setting

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Choice is one of a few named options.
type Choice struct {
	Options []string
	// Titles holds what people call each option.
	Titles []string
	get    func() int
	put    func(int)
}

// OneOf declares a choice among values that print as their names. The first is the default.
func OneOf[T comparable](variable *T, name string, options []T, help string) *Setting {
	*variable = options[0]
	c := &Choice{
		get: func() int { return slices.Index(options, *variable) },
		put: func(i int) { *variable = options[i] },
	}
	for _, option := range options {
		c.Options = append(c.Options, fmt.Sprint(option))
		c.Titles = append(c.Titles, inWords(fmt.Sprint(option)))
	}
	return declare(c, name, help)
}

// Titled gives some options of a choice a title other than their name in words.
func (s *Setting) Titled(titles map[string]string) *Setting {
	c := s.Value.(*Choice)
	for i, option := range c.Options {
		c.Titles[i] = cmp.Or(titles[option], c.Titles[i])
	}
	return s
}

// Title is what people call the current option.
func (c *Choice) Title() string { return c.Titles[c.get()] }

// Set implements [Value].
func (c *Choice) Set(text string) error {
	i := slices.Index(c.Options, strings.ToLower(text))
	if i < 0 {
		return fmt.Errorf("use one of %s, not %.40q", strings.Join(c.Options, ", "), text)
	}
	c.put(i)
	return nil
}

func (c *Choice) String() string { return c.Options[c.get()] }

// Next returns the option after the current one.
func (c *Choice) Next() string { return c.Options[(c.get()+1)%len(c.Options)] }

// Type implements [Value].
func (c *Choice) Type() string { return strings.Join(c.Options, "|") }

// Switch is on or off.
type Switch struct{ On *bool }

// Bool declares a switch.
func Bool(variable *bool, name string, initial bool, help string) *Setting {
	*variable = initial
	return declare(Switch{variable}, name, help)
}

// Set implements [Value].
func (s Switch) Set(text string) error {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "1":
		*s.On = true
	case "false", "off", "no", "0":
		*s.On = false
	default:
		return fmt.Errorf("use true or false, not %.40q", text)
	}
	return nil
}

func (s Switch) String() string { return strconv.FormatBool(*s.On) }

// Next returns the other state.
func (s Switch) Next() string { return strconv.FormatBool(!*s.On) }

// Type implements [Value].
func (Switch) Type() string { return "bool" }
