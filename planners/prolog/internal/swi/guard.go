package swi

import "strings"

// No predicate here reaches a file, a command or the network, and none of the engine's that do is borrowed.
// Those that a program may try are defined only to say so.
func init() {
	for name := range strings.FieldsSeq(`open/3 open/4 close/1 see/1 seen/0 tell/1 told/0 append/1 consult/1
		include/1 load_files/2 exists_file/1 delete_file/1 read_file_to_string/3 read_file_to_terms/3 ./2`) {
		add(builtins, name).det = refuseFiles
	}
	for what, names := range map[string]string{
		"call halt":    "halt/0 halt/1",
		"run commands": "shell/1 shell/2 process_create/3",
		"read input": `read/1 read/2 read_term/2 read_term/3 get_char/1 get_char/2 get_code/1 get_single_char/1
			read_line_to_string/2 read_line_to_codes/2`,
	} {
		for name := range strings.FieldsSeq(names) {
			add(builtins, name).det = func(m *Machine, _ []Term) bool { return m.Refuse("a planner may not " + what) }
		}
	}
}

func refuseFiles(m *Machine, args []Term) bool {
	if len(args) == 0 {
		return m.Refuse("a planner may not open files")
	}
	return m.Refuse("a planner may not open files, such as " + m.Quote(args[0]))
}

// Refuse ends the query with a sentence. It never returns.
func (m *Machine) Refuse(sentence string) bool { panic(stopped{err: m.failureOf(sentence)}) }
