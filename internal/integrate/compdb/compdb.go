// Package compdb reads and rewrites the entries of a compile_commands.json that call nvcc.
package compdb

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/sys/paths"
)

// Compile is one call of nvcc.
type Compile struct {
	Directory, File string
	Args            []string // without the program
	Env             []string // the NAME=value words before it
}

// Translate gives the command that Clang's tools should see in place of a compile.
type Translate func(Compile) ([]string, error)

// Result is a rewritten database.
type Result struct {
	JSON       []byte
	Translated int
	Failures   []error // of entries that stay as they were
}

type entry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Output    string   `json:"output,omitempty"`
	Command   string   `json:"command,omitempty"`
	Arguments []string `json:"arguments"`
}

// Rewrite translates nvcc's entries and keeps all others, so a second run changes nothing.
// dir is the absolute path of the database's directory.
func Rewrite(database []byte, dir string, translate Translate) (result Result, err error) {
	texts, entries, err := decode(database, dir)
	if err != nil {
		return Result{}, err
	}
	for i, e := range entries {
		switch changed, err := e.rewrite(translate); {
		case err != nil:
			result.Failures = append(result.Failures, fmt.Errorf("%s: %w", e.File, err))
		case changed:
			result.Translated++
			if texts[i], err = encode(e); err != nil {
				return Result{}, err
			}
		}
	}
	result.JSON, err = encode(texts)
	return result, err
}

// Compiles gives the calls of nvcc, and the faults of the entries whose commands cannot be read.
func Compiles(database []byte, dir string) (compiles []Compile, failures []error, err error) {
	_, entries, err := decode(database, dir)
	for _, e := range entries {
		if compile, isNvcc, err := e.compile(); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", e.File, err))
		} else if isNvcc {
			compiles = append(compiles, compile)
		}
	}
	return compiles, failures, err
}

func decode(database []byte, dir string) (texts []json.RawMessage, entries []entry, err error) {
	if err := json.Unmarshal(bytes.TrimPrefix(database, []byte("\ufeff")), &texts); err != nil || texts == nil {
		return nil, nil, errors.Join(errors.New("it is not a JSON list of compile commands"), err)
	}
	entries = make([]entry, len(texts))
	for i, text := range texts {
		if json.Unmarshal(text, &entries[i]) != nil {
			return nil, nil, fmt.Errorf("entry %d is not a compile command", i+1)
		}
		entries[i].Directory = resolve(dir, entries[i].Directory)
	}
	return texts, entries, nil
}

func (e *entry) rewrite(translate Translate) (changed bool, err error) {
	compile, isNvcc, err := e.compile()
	if !isNvcc {
		return false, err
	}
	command, err := translate(compile)
	if err != nil || command == nil {
		return false, err
	}
	e.Command, e.Arguments = "", command
	return true, nil
}

func (e *entry) compile() (compile Compile, isNvcc bool, err error) {
	words := e.Arguments
	if len(words) == 0 {
		if !strings.Contains(e.Command, "nvcc") && !strings.Contains(e.Command, "warpcc") {
			return Compile{}, false, nil
		}
		list, err := commands(e.Command)
		if err != nil {
			return Compile{}, false, err
		}
		words = e.followCd(list)
	}
	compile = Compile{Directory: e.Directory, File: e.File}
	compile.Env, compile.Args, isNvcc = nvccArguments(words)
	return compile, isNvcc, nil
}

// followCd moves a leading "cd DIRECTORY &&", which make's recipes have, into the entry's directory, and
// gives the command that follows.
func (e *entry) followCd(list [][]string) []string {
	for ; len(list) > 1 && len(list[0]) == 2 && list[0][0] == "cd"; list = list[1:] {
		e.File = resolve(e.Directory, e.File)
		if e.Output != "" {
			e.Output = resolve(e.Directory, e.Output)
		}
		e.Directory = resolve(e.Directory, list[0][1])
	}
	return list[0]
}

// resolve keeps "..", which after a link does not undo the name before it.
func resolve(dir, path string) string {
	if path = paths.From(dir, path); strings.Contains(path, "..") {
		return path
	}
	return filepath.Clean(path)
}

// nvccArguments looks past launchers for the compiler.
func nvccArguments(words []string) (env, args []string, isNvcc bool) {
	for i, word := range words {
		switch name := strings.TrimSuffix(filepath.Base(word), ".exe"); {
		case (name == "nvcc" || name == "warpcc") && !isAssignment(word):
			return env, words[i+1:], true
		case strings.Contains(word, "="):
			env = append(env, word)
		case !slices.Contains([]string{"ccache", "sccache", "distcc", "icecc", "env"}, name):
			return nil, nil, false
		}
	}
	return nil, nil, false
}

// isAssignment tells NVCC=/usr/bin/nvcc from a program.
func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && !strings.Contains(name, "/")
}

func encode[T entry | []json.RawMessage](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.Bytes(), err
}
