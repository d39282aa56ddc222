package study

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"pathlab/internal/mode"
)

// row holds the numbers and words of a run's result.
type row map[string]json.RawMessage

// successField is the one field that the row of every finished run has.
const successField = "success"

// refusalRow is for a run that could not be made. It has neither succeeded nor failed.
func refusalRow(reason error) row {
	text, _ := json.Marshal(reason.Error()) // any string will do
	return row{"status": json.RawMessage(`"refused"`), "reason": text}
}

func (r row) refused() bool { return r[successField] == nil }

func rowOf(result mode.Result) (row, error) {
	data, err := json.Marshal(result)
	if err != nil {
		return nil, err
	}
	fields := row{}
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	for name, value := range fields {
		if isList := value[0] == '[' || value[0] == '{'; isList {
			delete(fields, name)
		}
	}
	fields[successField] = json.RawMessage(strconv.FormatBool(result.Succeeded()))
	return fields, nil
}

// text spells a field for a CSV: true is 1, and null is empty.
func (r row) text(name string) string {
	var word string
	if json.Unmarshal(r[name], &word) == nil {
		return word
	}
	return truthAsNumbers.Replace(string(r[name]))
}

var truthAsNumbers = strings.NewReplacer("true", "1", "false", "0")

func (r row) succeeded() bool { return r.text(successField) == "1" }

// averaging is how a field is summed up over a pool.
type averaging int

const (
	overAll       averaging = iota
	overSuccesses           // it exists only on success
	asShare                 // it lies from 0 to 1
	asYesOrNo
)

// averagingOf lists the numbers that a mode's results can hold.
func averagingOf(kind *mode.Kind) map[string]averaging {
	fields := map[string]averaging{successField: asYesOrNo}
	for _, result := range kind.Results {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(result)) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			value := reflect.Zero(field.Type)
			if field.Type.Kind() == reflect.Pointer {
				value = reflect.Zero(field.Type.Elem())
			}
			switch {
			case name == "":
			case value.Kind() == reflect.Bool:
				fields[name] = asYesOrNo
			case value.CanInt() || value.CanFloat():
				fields[name] = taggedAveraging[field.Tag.Get("mean")]
			}
		}
	}
	return fields
}

var taggedAveraging = map[string]averaging{"successes": overSuccesses, "share": asShare}
