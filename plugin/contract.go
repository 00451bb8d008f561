package plugin

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// This file is what Go and the plugin say to each other. shared/contract.h has the plugin's side.

// Options are the plugin's arguments. Those of several values add up.
type Options struct {
	Summary          string // the file to write it to, as JSON
	Reads            string // the file for the list that ParseReads takes
	SeenAs           string // the name that the source is to have
	OwnHeaders       string // the directory of those whose lines are charged to their callers
	Copies           []Copy
	Spellings        []string // files that list a precompiled header's files, each by its name there and its name here; names end in NUL
	Undefined        []string // macros of a precompiled header's command that this one lacks
	Survey           bool     // whether to list the fixed paths of a precompiled header
	Libraries        []string // bitcode for the calls that lowering adds; the first definition counts
	Muted            []string // of OwnWarnings
	FastLongDouble   int      // the bits of long double, if it is to be computed in double
	Warnings, Errors []string // the checks that nvcc makes only when asked, by their names in -Werror

	WholeProgram      bool // no other file calls this one's device functions
	HiddenEntities    bool // kernels and device variables stay within their shared library
	ReversedArguments bool // the host evaluates a call's arguments from right to left
	Strict            bool // a call to the other side is an error

	// At the border between the front end and the back end.
	Save, Load string   // the file to write the module to, or to take it from
	Digest     string   // the file to write a digest of the module to
	Outline    string   // the file for a digest of all that a GPU's module depends on; it is left empty if there is none
	Known      []string // digests of either kind, for which the pass goes on with an empty module
	Pieces     string   // the file for ParsePieces, which is written if the module is large; the pass then stops too
	Stop       bool     // it does so in any case
}

// WarnedMark follows a module's digest if the back end has raised a warning, shown or not.
const WarnedMark = "!"

// Copy is a file that Clang reads in place of another, by whatever path it reaches that.
type Copy struct{ Original, Path string }

// Flags are for Clang's driver.
func (o Options) Flags() (flags []string) {
	add := func(wanted bool, argument string) {
		if wanted {
			flags = append(flags, "-fplugin-arg-warpcc-"+argument)
		}
	}
	add(o.Summary != "", "summary="+o.Summary)
	add(o.Reads != "", "reads="+o.Reads)
	add(o.SeenAs != "", "seen-as="+o.SeenAs)
	add(o.OwnHeaders != "", "own-headers="+o.OwnHeaders)
	for _, repaired := range o.Copies {
		add(true, "original="+repaired.Original)
		add(true, "copy="+repaired.Path)
	}
	for _, list := range o.Spellings {
		add(true, "spellings="+list)
	}
	for _, macro := range o.Undefined {
		add(true, "undefine="+macro)
	}
	add(o.Survey, "survey")
	for _, library := range o.Libraries {
		add(true, "library="+library)
	}
	for _, warning := range o.Muted {
		add(true, "mute="+warning)
	}
	for _, name := range o.Warnings {
		add(true, "warn="+name)
	}
	for _, name := range o.Errors {
		add(true, "error="+name)
	}
	add(o.FastLongDouble != 0, "fast-long-double="+strconv.Itoa(o.FastLongDouble))
	add(o.WholeProgram, "whole-program")
	add(o.HiddenEntities, "hidden-entities")
	add(o.ReversedArguments, "reversed-arguments")
	add(o.Strict, "strict")
	add(o.Save != "", "save="+o.Save)
	add(o.Load != "", "load="+o.Load)
	add(o.Digest != "", "digest="+o.Digest)
	for _, digest := range o.Known {
		add(true, "known="+digest)
	}
	add(o.Outline != "", "outline="+o.Outline)
	add(o.Pieces != "", "pieces="+o.Pieces)
	add(o.Stop, "stop")
	return flags
}

// OwnWarnings names those that the plugin gives outside Clang's groups.
func OwnWarnings() []string { return []string{"wide-literal", "wide-printf", "ignored-attributes"} }

// HostIdentity gives the flags that show GCC's macros, each as NAME=VALUE, to all files but those of the C and C++
// libraries and of the given directories.
func HostIdentity(macros, ownDirs []string) []string {
	flags := []string{"-D__WARPCC_OTHER__WARPCC_AS_GCC__"}
	for _, macro := range macros {
		flags = append(flags, "-D__WARPCC_OTHER"+macro)
	}
	for _, dir := range ownDirs {
		flags = append(flags, "--system-header-prefix="+dir+"/")
	}
	return flags
}

// ID is the name of a diagnostic in Clang's sources, such as err_expected, or of one of the plugin's.
type ID string

// The plugin's errors that Go answers.
const (
	AsmObject        ID = "warpcc_asm_object"
	NotPrecompilable ID = "warpcc_not_precompilable"
)

// How a message's arguments spell these types. A class goes by its name, and any other type is empty.
const (
	VoidType        = "void"
	VoidPointerType = "void *"
	FunctionType    = "()" // or a pointer to one
)

// Tag is one of Clang's messages as data.
type Tag struct {
	ID        ID
	Arguments []string // texts, and the numbers that choose among the message's wordings
	Sites     []Site   // of the message's token, and then in each macro that it came from

	// The name of the outermost function that an error of meaning arose in, under each description that fits it.
	InTemplate, InInstance, InHostFunction []Site
}

// Site is where a token is written, whatever #line says.
type Site struct {
	File        string
	Offset      int
	IsParameter bool // the token was given for this parameter of a macro
}

// Argument is empty if the message has no such one.
func (t Tag) Argument(index int) string {
	if index < len(t.Arguments) {
		return t.Arguments[index]
	}
	return ""
}

// ParseTag reads the line that the plugin prints before each of Clang's messages.
func ParseTag(line string) (tag Tag, isTag bool) {
	line, isTag = strings.CutPrefix(line, "\x1ewarpcc\t")
	if !isTag {
		return tag, false
	}
	fields := strings.Split(line, "\t")
	tag.ID = ID(fields[0])
	for _, field := range fields[1:] {
		if field == "" {
			continue
		}
		text, _ := url.PathUnescape(field[1:])
		if field[0] == 'a' {
			tag.Arguments = append(tag.Arguments, text)
			continue
		}
		digits, file, _ := strings.Cut(text, ":")
		offset, _ := strconv.Atoi(digits)
		site := Site{file, offset, field[0] == 'p'}
		switch field[0] {
		case 't':
			tag.InTemplate = []Site{site}
		case 'i':
			tag.InInstance = []Site{site}
		case 'h':
			tag.InHostFunction = []Site{site}
		default:
			tag.Sites = append(tag.Sites, site)
		}
	}
	return tag, true
}

// Reads is all that a pass's meaning rests on, beside its source and its command.
type Reads struct {
	Files      []File
	Missing    []string // paths that were tried in vain
	Names      []string // of headers, as they were asked for
	SearchDirs []string
	Volatile   []string // the macros like __TIME__ that were expanded
	SameBefore int      // the least greater __CUDA_ARCH__ with which the source could read otherwise
	// SameBeyondPrelude leaves out a precompiled prelude's own conditionals.
	SameBeyondPrelude int
	Meanings          []Meaning // of the names in a GPU's prelude
	UsedWords         []string  // the identifiers whose meanings a GPU's pass rests on
	Words             []string  // the identifiers that occurred in a header that is being precompiled
	IdleMacros        []string  // those of the command that such a header has left alone
	FixedPaths        []string  // texts in a precompiled header that may hold a path, which cannot be changed
}

// Meaning is a digest of all that a prelude says about a name. The empty name stands for what counts without being named.
type Meaning struct{ Name, Digest string }

// File is a header, by a path as Clang spelled it. It may be listed several times.
type File struct {
	Path     string
	Hash     string // 128 bits of XXH3 in hex, of the bytes that Clang read; empty for a repaired file, or one that it only found
	IsSystem bool
}

// ParseReads reads the file that Options.Reads names.
func ParseReads(list string) (reads Reads) {
	for entry := range strings.SplitSeq(list, "\x00") {
		if entry == "" {
			continue
		}
		switch text := entry[1:]; entry[0] {
		case 'f', 's':
			hash, path, _ := strings.Cut(text, ":")
			reads.Files = append(reads.Files, File{path, hash, entry[0] == 's'})
		case 'm':
			reads.Missing = append(reads.Missing, text)
		case 'n':
			reads.Names = append(reads.Names, text)
		case 'd':
			reads.SearchDirs = append(reads.SearchDirs, text)
		case 'v':
			reads.Volatile = append(reads.Volatile, text)
		case 'g':
			_, _ = fmt.Sscan(text, &reads.SameBefore, &reads.SameBeyondPrelude)
		case 'u':
			reads.UsedWords = append(reads.UsedWords, text)
		case 'p':
			digest, name, _ := strings.Cut(text, ":")
			reads.Meanings = append(reads.Meanings, Meaning{name, digest})
		case 'w':
			reads.Words = append(reads.Words, text)
		case 'i':
			reads.IdleMacros = append(reads.IdleMacros, text)
		case 'x':
			reads.FixedPaths = append(reads.FixedPaths, text)
		}
	}
	return reads
}

// Piece is some of a module's kernels, with all that they need.
type Piece struct {
	Digest  string
	Bitcode []byte
}

// ParsePieces reads the file that Options.Pieces names.
func ParsePieces(file []byte) (pieces []Piece, err error) {
	for len(file) > 0 {
		line, rest, _ := bytes.Cut(file, []byte("\n"))
		digest, digits, _ := strings.Cut(string(line), " ")
		size, err := strconv.Atoi(digits)
		if err != nil || size < 0 || size > len(rest) {
			return nil, io.ErrUnexpectedEOF
		}
		pieces, file = append(pieces, Piece{digest, rest[:size]}), rest[size:]
	}
	return pieces, nil
}

// PlainLambdaNumbers takes from a demangled name the 100000 that sets the numbers of __device__ lambdas apart.
func PlainLambdaNumbers(name string) string {
	if !strings.Contains(name, "#10") {
		return name
	}
	return regexp.MustCompile(`#10\d{4}}`).ReplaceAllStringFunc(name, func(number string) string { return "#" + strings.TrimLeft(number[2:], "0") })
}

// Blocks is what a file tells about the launches of a kernel. The zero value tells nothing.
type Blocks struct {
	Largest  int // threads
	Complete bool
}

// BlocksIn reads the comments that the plugin has left in PTX, by the kernels' symbols.
func BlocksIn(ptx []byte) iter.Seq2[string, Blocks] {
	return func(yield func(string, Blocks) bool) {
		for _, note := range regexp.MustCompile(`// largest block of (\S+): (\d+)( or more)?`).FindAllSubmatch(ptx, -1) {
			threads, _ := strconv.Atoi(string(note[2]))
			if !yield(string(note[1]), Blocks{Largest: threads, Complete: note[3] == nil}) {
				return
			}
		}
	}
}
