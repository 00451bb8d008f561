package preamble

import (
	"path/filepath"

	"warpcc/internal/compile/reads"
	"warpcc/internal/format/codec"
	"warpcc/internal/sys/cache"
)

// manifestName changes with the stored form.
const manifestName = "manifest-5"

// manifest describes a precompiled header and everything that must hold for it to be used.
type manifest struct {
	PCH        reads.File // its name is new for each build, so no compile can open one that it did not check
	Parent     cache.Key  // the header that this one extends
	ParentPCH  string
	From, To   int        // the units that it holds
	Source     string     // the generated file that it was built from, as Clang knows it
	Spellings  reads.File // lists names for the plugin; may have no path
	CurrentDir string     // set if any path here is relative

	reads.Set
	Printed string  // Clang's messages
	Words   wordSet // they tell whether a macro that it was built without matters

	// Of a GPU's prelude.
	Meanings   meanings
	SameBefore int

	// Of leading includes: the user's macros, and the names of those that made no difference.
	Macros, IdleMacros []string
	UsedWords          wordSet  // those whose meanings in the prelude they rest on
	FixedPaths         []string // texts that tie it to the spelling of a directory, beside those that a survey finds

	// Without a PCH, the manifest remembers that building one is of no use.
	Refusal     string
	UsableUnits int
}

func (m *manifest) visit(c *codec.Codec) {
	m.PCH.Visit(c)
	c.Strings((*string)(&m.Parent), &m.ParentPCH, &m.Source, &m.CurrentDir, &m.Printed, &m.Refusal)
	codec.Numbers(c, &m.From, &m.To, &m.UsableUnits, &m.SameBefore)
	c.Bytes((*[]byte)(&m.Meanings))
	m.Spellings.Visit(c)
	m.Visit(c)
	c.Bytes((*[]byte)(&m.Words))
	c.Bytes((*[]byte)(&m.UsedWords))
	c.Texts(&m.Macros)
	c.Texts(&m.IdleMacros)
	c.Texts(&m.FixedPaths)
}

func (m *manifest) name() string { return filepath.Base(m.PCH.Path) }

func readManifest(entry cache.Entry) (*manifest, bool) {
	data, ok := entry.Read(manifestName)
	m := new(manifest)
	return m, ok && codec.Decode(data, m.visit)
}

func (m *manifest) write(entry cache.Entry) bool {
	return entry.Write(manifestName, codec.Encode(m.visit))
}

// check compares the manifest with the disk. It saves new stamps for files that were only touched.
func (m *manifest) check(entry cache.Entry, currentDir string) (reads.Change, bool) {
	if m.isForAnother(currentDir) {
		return reads.Change{Reason: "it was built in another directory", File: -1}, false
	}
	change, restamped := m.Check()
	if change.Reason != "" {
		return change, false
	}
	for _, own := range []*reads.File{&m.PCH, &m.Spellings} {
		if m.Refusal != "" || own.Path == "" {
			continue
		}
		same, moved := own.Unchanged()
		if !same {
			return reads.Change{Reason: "the stored header is damaged", File: -1}, false
		}
		restamped = restamped || moved
	}
	if restamped {
		m.write(entry)
	}
	return change, true
}

func (m *manifest) isForAnother(currentDir string) bool {
	return m.CurrentDir != "" && m.CurrentDir != currentDir
}
