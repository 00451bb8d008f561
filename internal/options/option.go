package options

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// shape is how an option takes its value.
type shape int

const (
	shapeFlag     shape = iota // none
	shapeSingle                // one; the last wins
	shapeRepeated              // one each time, taken whole
	shapePaths                 // a comma list of names
	shapeMacros                // a comma list that keeps its quotes
	shapeWords                 // a command line for another tool
	shapePrefix                // none; every argument that starts with the name is this option
)

// support is what warpcc does about an option.
type support int

const (
	honoured support = iota
	skipped
	refused
)

// syntax is an option's spellings and the values that it takes.
type syntax struct {
	long, short string // without dashes; either may be empty
	shape       shape
	value       string   // the value's name in help
	choices     []string // the only values allowed, if any
	numeric     bool
	glues       bool // whether the value may follow the short name directly
}

// option is a row of the table.
type option struct {
	syntax
	support support
	help    string // what it does, why skipping it is harmless, or why it is refused
	apply   action
}

// An action records one value of an option. The value has been checked against the syntax.
type action func(value string)

// group is a section of the table, and of the help.
type group struct {
	title   string
	options []option
}

// named starts a row. Names are "long" when both spellings are the same, else "long short"; "-" stands for none.
func named(names string, shape shape, value string) syntax {
	long, short, differ := strings.Cut(names, " ")
	if !differ {
		short = long
	}
	return syntax{long: strings.TrimPrefix(long, "-"), short: strings.TrimPrefix(short, "-"), shape: shape, value: value}
}

func flag(names string) syntax          { return named(names, shapeFlag, "") }
func single(names, value string) syntax { return named(names, shapeSingle, value) }
func list(names, value string) syntax   { return named(names, shapePaths, value) }
func words(names string) syntax         { return named(names, shapeWords, "OPTIONS") }
func number(names string) syntax        { return single(names, "N").ofNumbers() }
func boolean(names string) syntax       { return choice(names, "true", "false") }

func choice(names string, choices ...string) syntax { return single(names, "").of(choices...) }

func (s syntax) of(choices ...string) syntax {
	s.choices, s.value = choices, strings.Join(choices, "|")
	return s
}

func (s syntax) ofNumbers() syntax {
	s.numeric = true
	return s
}

func (s syntax) glued() syntax {
	s.glues = true
	return s
}

func (s syntax) does(help string, apply action) option {
	return option{syntax: s, support: honoured, help: help, apply: apply}
}

func (s syntax) skip(why string) option   { return option{syntax: s, support: skipped, help: why} }
func (s syntax) refuse(why string) option { return option{syntax: s, support: refused, help: why} }

// spellings gives the option's names with their dashes, the long one first.
func (s syntax) spellings() []string {
	names := make([]string, 0, 2)
	if s.long != "" {
		names = append(names, "--"+s.long)
	}
	if s.short != "" {
		names = append(names, "-"+s.short)
	}
	return names
}

// values cuts the text that follows the option into values, and checks each.
func (s syntax) values(text string) (values []string, err error) {
	switch s.shape {
	case shapePaths:
		values, err = splitPaths(text)
	case shapeMacros:
		values, err = splitText(text)
	case shapeWords:
		values, err = splitWords(text)
	default:
		values = []string{text}
	}
	if err != nil {
		return nil, fmt.Errorf("%w in %q", err, text)
	}
	for _, value := range values {
		if s.choices != nil && !slices.Contains(s.choices, value) {
			return nil, fmt.Errorf("%q is not one of %s", value, strings.Join(s.choices, ", "))
		}
		if s.numeric && !isNumber(value) {
			return nil, fmt.Errorf("%q is not a number from 0 up", value)
		}
	}
	return values, nil
}

func isNumber(text string) bool {
	_, err := strconv.ParseUint(text, 10, 31)
	return err == nil
}

// asNumber reads a value that passed isNumber.
func asNumber(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func turnOn(fields ...*bool) action {
	return func(string) {
		for _, field := range fields {
			*field = true
		}
	}
}

func store[T ~string](field *T) action { return func(value string) { *field = T(value) } }
func storeNumber(field *int) action    { return func(value string) { *field = asNumber(value) } }

// storeIs records whether the value is the given one.
func storeIs(field *bool, want string) action { return func(value string) { *field = value == want } }

func collect(field *[]string) action { return passOn(field, "") }

// passOn adds one word, the prefix and then the value, to a tool's flags.
func passOn(flags *[]string, prefix string) action {
	return func(value string) { *flags = append(*flags, prefix+value) }
}
