package textfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Table is a TOML table as the decoder gives it.
type Table = map[string]any

// ReadTOML decodes a file whose format is at most the newest version. Keys may be in any letter case, with _ for -.
// The version that the file states is taken out of the table, and is 0 where it states none.
func ReadTOML(data []byte, newest int) (table Table, version int, err error) {
	if err := toml.Unmarshal([]byte(Decode(data)), &table); err != nil {
		return nil, 0, syntaxError(err)
	}
	if len(table) == 0 {
		return nil, 0, errors.New("the file is empty")
	}
	table, err = FoldKeys(table)
	if err != nil {
		return nil, 0, err
	}
	version, err = takeVersion(table, newest)
	return table, version, err
}

func syntaxError(err error) error {
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("not valid TOML: %w", err)
	}
	line, _ := syntax.Position()
	return OnLine(line, errors.New("not valid TOML: "+strings.TrimPrefix(syntax.Error(), "toml: ")))
}

func takeVersion(table Table, newest int) (int, error) {
	stated, ok := table["version"]
	if !ok {
		return 0, nil
	}
	delete(table, "version")
	version, whole := stated.(int64)
	if !whole || version < 1 {
		return 0, fmt.Errorf("version must be a whole number such as %d, not %#v", newest, stated)
	}
	if version > int64(newest) {
		const tooNew = "the file is version %d, and this Pathlab reads up to version %d; use a newer Pathlab"
		return 0, fmt.Errorf(tooNew, version, newest)
	}
	return int(version), nil
}

// FoldKeys returns a table whose keys, and those of the tables in it, are in lower case with - for _.
func FoldKeys(raw Table) (Table, error) {
	table := Table{}
	for key, value := range raw {
		key = strings.ReplaceAll(strings.ToLower(key), "_", "-")
		if _, twice := table[key]; twice {
			return nil, fmt.Errorf("the key %q is given twice", key)
		}
		table[key] = value
		if inner, ok := value.(Table); ok {
			folded, err := FoldKeys(inner)
			if err != nil {
				return nil, err
			}
			table[key] = folded
		}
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
