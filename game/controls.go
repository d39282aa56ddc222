package game

import (
	"slices"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/sprites"
)

const (
	rowHeight    = 31
	controlWidth = 124
)

// controls gives each setting the widget that suits its kind of value.
type controls struct {
	space    *workspace.Workspace
	overlays *overlays
}

func (c controls) change(s *setting.Setting, text string) {
	if text != s.Value.String() || c.fileInPlaceOf(s) != nil {
		c.space.Change(setting.Values{s.Name: text})
	}
}

// cutRow takes the room for one control, with a little to spare above and below it.
func cutRow(u *ui.UI, column *sprites.Rect) sprites.Rect {
	return column.CutTop(u.Target(rowHeight-4) + 4)
}

func (c controls) describeHelp(u *ui.UI, box sprites.Rect, s *setting.Setting) {
	if u.Over(box) {
		u.Tip(box, c.space.Current.InWords(s.Help))
	}
}

func (c controls) describe(u *ui.UI, column *sprites.Rect, s *setting.Setting) {
	if n, ok := s.Value.(*setting.Number); ok && n.Low < n.High {
		c.describeSlider(u, column.CutTop(u.Target(24)+u.Target(18)), s, n)
		return
	}
	row := cutRow(u, column)
	c.describeHelp(u, row, s)
	if toggle, ok := s.Value.(setting.Switch); ok {
		u.Text(s.Label, row, sprites.Body, sprites.Left, sprites.Muted)
		if u.Toggle(s.Name, row, *toggle.On) {
			c.change(s, toggle.Next())
		}
		return
	}
	box := row.CutRight(max(controlWidth, row.W/2)).Inset(0, 2)
	u.Text(s.Label, row, sprites.Body, sprites.Left, sprites.Muted)
	switch value := s.Value.(type) {
	case *setting.Choice:
		if u.Select(s.Name, box, c.choiceTitle(s, value)) {
			c.overlays.showMenu(box, c.optionsOf(s, value))
		}
	case setting.Variants:
		if u.Select(s.Name, box, variantsText(value)) {
			items := func() []menuItem { return c.variantsOf(s.Name) }
			c.overlays.push(&menu{overlays: c.overlays, anchor: box, items: items, staysOpen: true})
		}
	case *setting.InputValue:
		if u.Select(s.Name, box, c.mapTitle()) {
			c.overlays.showMenu(box, c.builtInMaps(value))
		}
	default:
		c.describeField(u, box, s)
	}
}

// choiceTitle is the option's, or the name of a file that stands in its place until another option is chosen.
func (c controls) choiceTitle(s *setting.Setting, choice *setting.Choice) string {
	if file := c.fileInPlaceOf(s); file != nil {
		return file.Name()
	}
	return choice.Title()
}

func (c controls) fileInPlaceOf(s *setting.Setting) *setting.File {
	for name, file := range c.space.Current.Setup().Files() {
		if slices.Contains(c.space.Current.Settings().Find(name).Outdaters, s.Name) && s.Lacks() != "" {
			return file
		}
	}
	return nil
}

func (c controls) optionsOf(s *setting.Setting, choice *setting.Choice) (items []menuItem) {
	for i, option := range choice.Options {
		items = append(items, menuItem{
			name:   option,
			label:  choice.Titles[i],
			ticked: option == choice.String() && c.fileInPlaceOf(s) == nil,
			choose: func() { c.change(s, option) },
		})
	}
	return items
}

func (c controls) mapTitle() string {
	s := c.space.Current.Setup()
	if s.BuiltIn() || s.Value("map") == "" {
		return workspace.Capitalised(s.MapName())
	}
	return s.MapName()
}

func (c controls) builtInMaps(input *setting.InputValue) (items []menuItem) {
	for _, name := range input.BuiltIns {
		items = append(items, menuItem{
			name:   name,
			label:  workspace.Capitalised(name),
			ticked: name == input.String(),
			choose: func() { c.space.ChooseMap(name) },
		})
	}
	return items
}

func variantsText(variants setting.Variants) string {
	switch items := variants.Items(); len(items) {
	case 0:
		return "Off"
	case 1:
		return variants.Title(items[0])
	default:
		return spell.Plural(len(items), "other")
	}
}

// variantsOf offers each option of the main choice, and any other variants that the setup has.
func (c controls) variantsOf(name string) (items []menuItem) {
	s := c.space.Current.Settings().Find(name)
	if s == nil { // a dropped file has opened another mode
		return nil
	}
	variants := s.Value.(setting.Variants)
	chosen := variants.Items()
	main := variants.Main.Value.(*setting.Choice)
	offered := slices.DeleteFunc(slices.Clone(main.Options), func(option string) bool {
		return option == main.String() && variants.Main.Lacks() == ""
	})
	for _, item := range chosen {
		if !slices.Contains(offered, item) {
			offered = append(offered, item)
		}
	}
	for _, item := range offered {
		items = append(items, menuItem{
			name:   item,
			label:  variants.Title(item),
			ticked: slices.Contains(chosen, item),
			choose: func() { c.change(s, variants.Toggled(item)) },
		})
	}
	return items
}

func (c controls) describeField(u *ui.UI, box sprites.Rect, s *setting.Setting) {
	text := s.Value.String()
	if n, ok := s.Value.(*setting.Number); ok {
		text = n.Brief()
	}
	switch s.Name {
	case "map-seed":
		if u.IconButton(box.CutRight(u.Target(30)), sprites.IconDice, "New map (N)", ui.Quiet) {
			c.space.NewMap()
		}
	case "size":
		text = c.space.Current.Setup().Tiles.String() // in place of auto
	}
	if typed, done := u.Field(s.Name, box, text, sprites.Left, ui.Plain); done && typed != text {
		c.change(s, typed)
	}
}

// describeSlider applies a live setting during the drag, and any other on release.
func (c controls) describeSlider(u *ui.UI, box sprites.Rect, s *setting.Setting, n *setting.Number) {
	line := box.CutTop(u.Target(24))
	c.describeHelp(u, line, s)
	text := n.Brief()
	share, touch := u.Slider(s.Name+" slider", box.Inset(-2, 0), n.Share())
	if touch.Held {
		text = n.At(share)
	}
	if touch.Held && !u.Passive && (touch.Released || s.Role == setting.Live) {
		c.change(s, text)
	}
	line.W += 8 // the field's padding, so that the digits line up with the slider's end
	if typed, done := u.Field(s.Name, line.CutRight(84), text, sprites.Right, ui.Quiet); done && typed != text {
		c.change(s, typed)
	}
	label := s.Label
	if unit := n.Measure().Unit; unit != "" {
		label += ", in " + unit
	}
	u.Text(label, line, sprites.Body, sprites.Left, sprites.Muted)
}
