// Package object reads and edits the CUDA parts of host object files.
package object

import (
	"cmp"
	"io"

	"warpcc/internal/sys/output"
)

const (
	fatbinSection      = ".nv_fatbin"
	relocatableSection = "__nv_relfatbin"
	fatbinAlignment    = 8
)

// Embed writes an ELF object whose placeholder fatbin is replaced by a real one. This is what
// lets the host pass finish without waiting for the GPUs' passes: nothing refers to the fatbin's
// size, so the new one is appended and its section header pointed there.
func Embed(w io.Writer, object []byte, fatbinPath string) error {
	size, err := fatbinSize(fatbinPath)
	if err != nil {
		return err
	}
	file, err := edit(object)
	if err != nil {
		return err
	}
	// A source without kernels and device variables has neither section.
	section := cmp.Or(file.Section(fatbinSection), file.Section(relocatableSection))
	if section != nil {
		file.moveToEnd(section, size)
	}
	if _, err := w.Write(file.data); err != nil || section == nil {
		return err
	}
	return output.Append(w, fatbinPath)
}
