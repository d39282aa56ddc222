package maps

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"pathlab/internal/setting"
	"pathlab/sim/grid"
)

// SetupVersion is the version of the TOML setup that this build writes, and the newest that it reads.
const SetupVersion = 1

// Setup is a saved experiment: a mode, its settings and perhaps a drawn map.
type Setup struct {
	Mode   string
	Values setting.Values
	Tiles  *grid.Grid
}

// Map returns the setup's tiles, with its start and goal.
func (s Setup) Map() (Map, error) {
	if s.Tiles == nil {
		return Map{}, errors.New("the setup has no [tiles]; load it with --config")
	}
	m := Map{Grid: s.Tiles}
	ends := setting.Set{setting.Place(&m.Start, "start", ""), setting.Place(&m.Goal, "goal", "")}
	err := ends.Apply(s.Values.Only(ends))
	return m, err
}

// WithoutMap returns the setup for use on another map: without its tiles, and the ends that belong to them.
func (s Setup) WithoutMap() Setup {
	if s.Tiles != nil {
		s.Tiles, s.Values = nil, maps.Clone(s.Values)
		delete(s.Values, "start")
		delete(s.Values, "goal")
	}
	return s
}

// Table is a TOML table as the decoder gives it.
type Table = map[string]any

// ReadTable decodes a TOML file whose format is at most the given version, which it removes.
func ReadTable(data []byte, newest int64) (Table, error) {
	var raw Table
	if err := toml.NewDecoder(Text(data)).Decode(&raw); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			return nil, lineError(line, "not valid TOML: %s", strings.TrimPrefix(syntax.Error(), "toml: "))
		}
		return nil, fmt.Errorf("not valid TOML: %w", err)
	}
	if len(raw) == 0 {
		return nil, errors.New("the file is empty")
	}
	table, err := foldKeys(raw)
	if err != nil {
		return nil, err
	}
	if stated, ok := table["version"]; ok {
		if version, whole := stated.(int64); !whole || version < 1 {
			return nil, fmt.Errorf("version must be a whole number such as %d, not %#v", newest, stated)
		} else if version > newest {
			return nil, fmt.Errorf("the file is version %d, and this Pathlab reads up to version %d; use a newer Pathlab", version, newest)
		}
	}
	delete(table, "version")
	return table, nil
}

// foldKeys lets keys be typed in any letter case, with _ for -.
func foldKeys(raw Table) (Table, error) {
	table := Table{}
	for key, value := range raw {
		folded := strings.ReplaceAll(strings.ToLower(key), "_", "-")
		if _, twice := table[folded]; twice {
			return nil, fmt.Errorf("the key %q is given twice", folded)
		}
		if inner, ok := value.(Table); ok {
			var err error
			if value, err = foldKeys(inner); err != nil {
				return nil, err
			}
		}
		table[folded] = value
	}
	return table, nil
}

// ValueText spells a TOML value as a flag would, so that [3, 4] becomes 3,4.
func ValueText(value any) string {
	list, ok := value.([]any)
	if !ok {
		return fmt.Sprint(value)
	}
	parts := make([]string, len(list))
	for i, element := range list {
		parts[i] = ValueText(element)
	}
	return strings.Join(parts, ",")
}

// ReadSetup reads a TOML setup. The settings' own declarations check its values later.
func ReadSetup(data []byte) (Setup, error) {
	table, err := ReadTable(data, SetupVersion)
	if err != nil {
		return Setup{}, err
	}
	return SetupOf(table)
}

// SetupOf reads a setup from a decoded table.
func SetupOf(table Table) (Setup, error) {
	setup := Setup{Values: setting.Values{}}
	for key, value := range table {
		switch key {
		case "mode":
			setup.Mode = strings.ToLower(ValueText(value))
		case "tiles":
			var err error
			if setup.Tiles, err = readTiles(value); err != nil {
				return Setup{}, fmt.Errorf("[tiles]: %w", err)
			}
		default:
			setup.Values[key] = ValueText(value)
		}
	}
	return setup, nil
}

// WriteSetup writes a setup with the current values of the settings. The tiles may be nil.
func WriteSetup(w io.Writer, mode string, settings setting.Set, tiles *grid.Grid) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "version = %d\n", SetupVersion)
	encoder := toml.NewEncoder(out)
	if mode != "" {
		if err := encoder.Encode(Table{"mode": mode}); err != nil {
			return err
		}
	}
	for _, s := range settings {
		if value := s.Value.Stored(); value != nil {
			if err := encoder.Encode(Table{s.Name: value}); err != nil {
				return err
			}
		}
	}
	if tiles != nil {
		if err := writeTiles(out, tiles); err != nil {
			return err
		}
	}
	return out.Flush()
}
