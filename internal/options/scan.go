package options

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"warpcc/internal/sys/paths"
)

// The limits on options files. The last two count all the files of one command line together.
const (
	maxFileDepth = 16
	maxFiles     = 1024
	maxFileBytes = 16 << 20
)

const (
	optionsFile     = "options-file"
	prependVariable = "NVCC_PREPEND_FLAGS"
	appendVariable  = "NVCC_APPEND_FLAGS"
)

// argument is an option with its value, an unknown option or an input.
type argument struct {
	option   *option // nil for an unknown option or an input
	spelling string  // as written, without the value; empty for an input
	value    string
	words    []string // as written
}

// scanner pairs options with their values, and reads options files in place.
type scanner struct {
	options   map[string]*option // by spelling
	prefixes  []*option
	dir       string // from which options files are named
	arguments []argument
	files     []ArgumentFile
	openFiles []fs.FileInfo
	filesRead int
	bytesRead int

	regularOnly bool // a pipe that was read before would be empty, or block
}

func newScanner(table []group) *scanner {
	s := &scanner{options: make(map[string]*option, 400)}
	for _, group := range table {
		for i := range group.options {
			option := &group.options[i]
			if option.shape == shapePrefix {
				s.prefixes = append(s.prefixes, option)
				continue
			}
			for _, spelling := range option.spellings() {
				s.options[spelling] = option
			}
		}
	}
	return s
}

// scanCommand takes in the variables that add to a command line.
func (s *scanner) scanCommand(args []string, getenv func(string) string) error {
	if err := s.scanVariable(prependVariable, getenv); err != nil {
		return err
	}
	if err := s.scan(args); err != nil {
		return err
	}
	return s.scanVariable(appendVariable, getenv)
}

func (s *scanner) scanVariable(name string, getenv func(string) string) error {
	args, err := splitVariable(getenv(name))
	if err == nil {
		err = s.scan(args)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (s *scanner) scan(args []string) error {
	for i := 0; i < len(args); i++ {
		if args[i] == "" {
			continue
		}
		first := i
		arg, hasValue := s.recognise(args[i])
		switch {
		case arg.option == nil || arg.option.shape == shapePrefix:
		case arg.option.shape == shapeFlag && hasValue:
			return fmt.Errorf("option %s takes no value", arg.spelling)
		case arg.option.shape != shapeFlag && !hasValue:
			if i++; i == len(args) {
				return fmt.Errorf("option %s needs a value (%s)", arg.spelling, arg.option.value)
			}
			arg.value = args[i]
		}
		arg.words = args[first : i+1]
		if arg.option == nil || arg.option.long != optionsFile {
			s.arguments = append(s.arguments, arg)
		} else if err := s.scanFiles(arg); err != nil {
			return err
		}
	}
	return nil
}

// recognise looks up one word. A whole name beats a glued value: -lib is not the library "ib".
func (s *scanner) recognise(word string) (arg argument, hasValue bool) {
	if len(word) < 2 || word[0] != '-' {
		return argument{value: word}, false
	}
	name, value, hasValue := strings.Cut(word, "=")
	if option := s.options[name]; option != nil {
		return argument{option: option, spelling: name, value: value}, hasValue
	}
	if option := s.options[word[:2]]; option != nil && option.glues {
		return argument{option: option, spelling: word[:2], value: word[2:]}, true
	}
	for _, option := range s.prefixes {
		if strings.HasPrefix(word[1:], option.short) {
			return argument{option: option, spelling: name, value: word}, true
		}
	}
	return argument{spelling: word}, false
}

func (s *scanner) scanFiles(arg argument) error {
	names, err := arg.option.values(arg.value)
	if err != nil {
		return fmt.Errorf("option %s: %w", arg.spelling, err)
	}
	for _, path := range names {
		if err := s.scanFile(paths.From(s.dir, path)); err != nil {
			if _, named := errors.AsType[fileError](err); !named {
				err = fileError{path, err}
			}
			return err
		}
	}
	return nil
}

// fileError names the innermost options file at fault.
type fileError struct {
	path string
	err  error
}

func (e fileError) Error() string {
	reason := e.err
	if failure, ok := errors.AsType[*fs.PathError](reason); ok {
		reason = failure.Err
	}
	return fmt.Sprintf("options file %q: %v", e.path, reason)
}

func (e fileError) Unwrap() error { return e.err }

func (s *scanner) scanFile(path string) error {
	info, err := os.Stat(path)
	s.filesRead++
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(s.openFiles, func(open fs.FileInfo) bool { return os.SameFile(open, info) }):
		return errors.New("it includes itself")
	case s.regularOnly && !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case len(s.openFiles) == maxFileDepth:
		return fmt.Errorf("options files nest more than %d deep", maxFileDepth)
	case s.filesRead > maxFiles:
		return fmt.Errorf("more than %d options files", maxFiles)
	}
	text, err := s.read(path)
	if err != nil {
		return err
	}
	args, err := splitFile(text)
	if err != nil {
		return err
	}
	s.files = append(s.files, ArgumentFile{path, args})
	s.openFiles = append(s.openFiles, info)
	defer func() { s.openFiles = s.openFiles[:len(s.openFiles)-1] }()
	return s.scan(args)
}

func (s *scanner) read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(maxFileBytes-s.bytesRead+1)))
	s.bytesRead += len(data)
	switch err := errors.Join(err, file.Close()); {
	case err != nil:
		return "", err
	case s.bytesRead > maxFileBytes:
		return "", fmt.Errorf("options files hold more than %d MiB", maxFileBytes>>20)
	case slices.Contains(data, 0):
		return "", errors.New("it is not UTF-8 text")
	}
	return strings.TrimPrefix(string(data), "\uFEFF"), nil
}
