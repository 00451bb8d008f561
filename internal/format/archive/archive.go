// Package archive reads static libraries: those of GNU, BSD and Microsoft, and thin ones.
package archive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"warpcc/internal/sys/paths"
)

const (
	magic      = "!<arch>\n"
	thinMagic  = "!<thin>\n"
	headerSize = 60
	headerEnd  = "`\n"
)

var errDamaged = errors.New("the archive is damaged or cut short")

// Member is a member of an archive, or a whole file that is no archive.
type Member struct {
	Name string // empty for a whole file
	Data *io.SectionReader
}

// Walk visits each member of an archive, or else the file itself. A damaged archive has none visited.
// The errors name the member but not the file.
func Walk(path string, visit func(Member) error) error {
	return withFile(path, func(file *io.SectionReader) error {
		start := text(file, 0, int64(len(magic)))
		if start == "" || !strings.HasPrefix(magic, start) && !strings.HasPrefix(thinMagic, start) {
			return visit(Member{Data: file})
		}
		entries, err := list(file)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if err := e.visit(path, visit); err != nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
		}
		return nil
	})
}

func withFile(path string, use func(*io.SectionReader) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	return use(io.NewSectionReader(file, 0, info.Size()))
}

// text is shorter than size where the data ends. The caller bounds size.
func text(data io.ReaderAt, at, size int64) string {
	buffer := make([]byte, size)
	n, _ := data.ReadAt(buffer, at)
	return string(buffer[:n])
}

// entry is a member as its archive lists it.
type entry struct {
	name   string
	data   *io.SectionReader // nil in a thin archive, where name is a file's path
	origin int64             // where the member's header lies in that file, if that is an archive too
}

func (e entry) visit(archive string, visit func(Member) error) error {
	if e.data != nil {
		return visit(Member{e.name, e.data})
	}
	return withFile(paths.Beside(archive, e.name), func(file *io.SectionReader) error {
		if e.origin == 0 {
			return visit(Member{e.name, file})
		}
		_, size, ok := readHeader(file, e.origin)
		if !ok || size > file.Size()-e.origin-headerSize {
			return errDamaged
		}
		return visit(Member{e.name, io.NewSectionReader(file, e.origin+headerSize, size)})
	})
}

func readHeader(file io.ReaderAt, at int64) (name string, size int64, ok bool) {
	header := text(file, at, headerSize)
	if len(header) < headerSize || !strings.HasSuffix(header, headerEnd) {
		return "", 0, false
	}
	size, ok = number(header[48:58])
	return strings.TrimRight(header[:16], " "), size, ok
}

func number(digits string) (int64, bool) {
	n, err := strconv.ParseUint(strings.TrimSpace(digits), 10, 62)
	return int64(n), err == nil
}

func list(file *io.SectionReader) (entries []entry, err error) {
	var (
		longNames string
		indexed   []int64
		headers   = map[int64]bool{}
		start     = text(file, 0, int64(len(magic)))
	)
	for at := int64(len(magic)); at < file.Size(); at += at % 2 {
		field, size, ok := readHeader(file, at)
		isTable := field == "/" || field == "//" || field == "/SYM64/" || strings.HasPrefix(field, "/<")
		isElsewhere := start == thinMagic && !isTable
		if isElsewhere {
			size = 0
		}
		if !ok || size > file.Size()-at-headerSize {
			return nil, errDamaged
		}
		data := io.NewSectionReader(file, at+headerSize, size)
		switch {
		case field == "//":
			longNames = text(data, 0, size)
		case len(headers) == 0 && (field == "/" || field == "/SYM64/"): // Microsoft's second "/" has another layout
			indexed, ok = readIndex(data, field == "/SYM64/")
		case !isTable:
			var e entry
			if e, ok = named(field, longNames, data); isElsewhere {
				e.data = nil
			}
			if !strings.HasPrefix(e.name, "__.SYMDEF") { // BSD's index
				entries = append(entries, e)
			}
		}
		if !ok {
			return nil, errDamaged
		}
		headers[at] = true
		at += headerSize + size
	}
	// Only the index shows a cut that falls between two members.
	for _, at := range indexed {
		if !headers[at] {
			return nil, errDamaged
		}
	}
	if len(start) < len(magic) {
		return nil, errDamaged
	}
	return entries, nil
}

// readIndex gives the places of the members that define symbols.
func readIndex(table *io.SectionReader, wide bool) (places []int64, ok bool) {
	width, word := 4, func(data []byte) uint64 { return uint64(binary.BigEndian.Uint32(data)) }
	if wide {
		width, word = 8, binary.BigEndian.Uint64
	}
	first := text(table, 0, int64(width))
	if len(first) < width {
		return nil, first == ""
	}
	count := word([]byte(first))
	if count >= uint64(table.Size())/uint64(width) {
		return nil, false
	}
	words := []byte(text(table, int64(width), int64(count)*int64(width)))
	for ; len(words) >= width; words = words[width:] {
		if at := int64(word(words)); len(places) == 0 || places[len(places)-1] != at {
			places = append(places, at)
		}
	}
	return places, true
}

// named reads a header's name: "NAME/", GNU's "/OFFSET" or "/OFFSET:ORIGIN", or BSD's "#1/LENGTH".
func named(field, longNames string, data *io.SectionReader) (e entry, ok bool) {
	e.name, e.data = strings.TrimSuffix(field, "/"), data
	if digits, isBSD := strings.CutPrefix(field, "#1/"); isBSD && digits != "" {
		length, ok := number(digits)
		if !ok || length > data.Size() {
			return e, false
		}
		e.name, e.data = strings.TrimRight(text(data, 0, length), "\x00"), io.NewSectionReader(data, length, data.Size()-length)
	} else if place, isLong := strings.CutPrefix(e.name, "/"); isLong {
		digits, origin, _ := strings.Cut(place, ":")
		at, ok := number(digits)
		if !ok || at >= int64(len(longNames)) {
			return e, false
		}
		e.name = longNames[at:]
		if end := strings.IndexAny(e.name, "\n\x00"); end >= 0 {
			e.name = e.name[:end]
		}
		e.name = strings.TrimSuffix(e.name, "/")
		e.origin, _ = number(origin)
	}
	return e, e.name != ""
}
