package options

import "slices"

// Line is a command line that is to be passed on, with its options files and NVCC_*_FLAGS read into it.
// Its values are not checked, so it can hold what only nvcc takes.
type Line struct {
	arguments []argument
	own       []option
}

// ReadLine reads the command line of a compiler that runs in dir.
func ReadLine(args []string, dir string, getenv func(string) string) (Line, error) {
	table := new(parser).table()
	s := newScanner(table)
	s.dir, s.regularOnly = dir, true
	err := s.scanCommand(args, getenv)
	return Line{arguments: s.arguments, own: table[len(table)-1].options}, err
}

// Words gives the arguments. The compiler's environment also needs Env.
func (l Line) Words() (words []string) {
	for _, arg := range l.arguments {
		words = append(words, arg.words...)
	}
	return words
}

// Env empties the variables whose words the line already holds.
func (Line) Env() []string { return []string{prependVariable + "=", appendVariable + "="} }

// Inputs gives the files as they are named.
func (l Line) Inputs() (names []string) {
	for _, arg := range l.arguments {
		if arg.spelling == "" {
			names = append(names, arg.value)
		}
	}
	return names
}

// ForNvcc drops those of warpcc's own options that leave the result alone. If one stays, nvcc cannot
// make what the line asks for, and obstacle is that option.
func (l Line) ForNvcc() (line Line, obstacle string) {
	line = l.without(func(arg argument) bool {
		return l.isOwn(arg) && (arg.is("no-cache", "explain-repairs", "time-report", "time-trace") ||
			arg.is("diagnostics-format") && arg.value == "text" || arg.option.isCheck())
	})
	if at := slices.IndexFunc(line.arguments, l.isOwn); at >= 0 {
		obstacle = line.arguments[at].spelling
	}
	return line, obstacle
}

func (l Line) isOwn(arg argument) bool {
	return arg.option != nil && slices.ContainsFunc(l.own, func(own option) bool { return own.long == arg.option.long && own.short == arg.option.short })
}

func (o *option) isCheck() bool {
	return slices.ContainsFunc(new(parser).checkOptions(), func(check option) bool { return check.long == o.long })
}

func (l Line) without(unwanted func(argument) bool) Line {
	l.arguments = slices.DeleteFunc(slices.Clone(l.arguments), unwanted)
	return l
}

// is takes long names.
func (a argument) is(names ...string) bool {
	return a.option != nil && slices.Contains(names, a.option.long)
}
