package preamble

import (
	"context"
	"encoding/binary"
	"os"
	"slices"
	"sort"
	"strings"

	"github.com/zeebo/xxh3"

	"warpcc/internal/compile/reads"
	"warpcc/internal/sys/cache"
	"warpcc/plugin"
)

// preparePrelude finds or builds the precompiled prelude. It is first built without the user's
// directories and most of their macros, which differ from target to target and seldom matter to it.
func (h *Headers) preparePrelude(ctx context.Context) bool {
	var likely, unlikely []string
	for _, flag := range h.pass.Macros {
		// These would nearly always turn out to matter.
		if name := macroName(flag); strings.HasPrefix(name, "_") || name == "NDEBUG" {
			likely = append(likely, flag)
		} else {
			unlikely = append(unlikely, flag)
		}
	}
	prelude, ok := h.prelude(ctx, nil, likely)
	if ok && prelude.mentionsAny(unlikely) && prelude.Serves(h.pass.Search) {
		prelude, ok = h.prelude(ctx, nil, h.pass.Macros)
	}
	if h.shadowed = ok && !prelude.Serves(h.pass.Search); h.shadowed {
		prelude, ok = h.prelude(ctx, h.pass.Search, h.pass.Macros)
	}
	if ok && prelude.readsAny(h.pass.HeaderCopies) {
		h.note(subjectPrelude, Skipped, "one of its headers is repaired")
		return false
	}
	if ok {
		h.chain = chain{prelude}
	}
	return ok
}

func (h *Headers) prelude(ctx context.Context, search, macros []string) (link, bool) {
	flags := slices.Concat(h.pass.Flags, search, macros)
	r := recipe{key: h.store.NewKey("prelude").Add("flags", flags...).Add("file", h.pass.Prelude).Key(), flags: append(flags, "-include", h.pass.Prelude), search: search}
	entry, why := h.store.Cache.Entry(r.key), "these flags are new"
	if m, ok := readManifest(entry); ok {
		change, holds := m.check(entry, h.store.CurrentDir)
		if holds {
			return link{r.key, m}, h.noteFound(subjectPrelude, m)
		}
		why = change.Reason
	}
	return h.buildAndNote(ctx, subjectPrelude, r, why)
}

// preludeIsStock reports whether no header of the user's can have stood in for one of the prelude's.
func (h *Headers) preludeIsStock() bool {
	isSet := func(name string) bool { return os.Getenv(name) != "" }
	return !h.shadowed && !h.pass.FlagsMaySearch && !slices.ContainsFunc(searchVariables(), isSet)
}

// isInPrelude reports whether the operand of an include names a header that the stock prelude has
// read, and that does nothing when it comes again straight after.
func isInPrelude(operand string) bool {
	switch operand {
	case "<assert.h>", "<math.h>", "<stdio.h>", "<stdlib.h>", "<string.h>", "<time.h>",
		"<cmath>", "<cstdlib>", "<new>", "<cuda_runtime.h>":
		return true
	default:
		return false
	}
}

func macroName(flag string) string {
	name, _ := cutWord(flag[len("-D"):])
	return name
}

func (m *manifest) readsAny(copies []plugin.Copy) bool {
	return slices.ContainsFunc(copies, func(repaired plugin.Copy) bool {
		stamp := cache.StampOf(repaired.Original)
		return slices.ContainsFunc(m.Files, func(f reads.File) bool { return f.Stamp.Inode == stamp.Inode })
	})
}

func (m *manifest) mentionsAny(macros []string) bool {
	return slices.ContainsFunc(macros, func(flag string) bool { return m.Words.mayHave(macroName(flag)) })
}

// wordSet is the sorted 32-bit hashes of identifiers, in a form that needs no decoding.
type wordSet []byte

const wordHashSize = 4

func newWordSet(words []string) (set wordSet) {
	var hashes []uint32
	for _, word := range words {
		hashes = append(hashes, hashOfWord(word))
	}
	slices.Sort(hashes)
	for _, hash := range hashes {
		set = binary.LittleEndian.AppendUint32(set, hash)
	}
	return set
}

func hashOfWord(word string) uint32 { return uint32(xxh3.HashString(word)) }

func (s wordSet) mayHave(word string) bool { return s.hasHash(hashOfWord(word)) }

func (s wordSet) hasHash(hash uint32) bool {
	_, found := sort.Find(len(s)/wordHashSize, func(i int) int { return int(hash) - int(binary.LittleEndian.Uint32(s[i*wordHashSize:])) })
	return found
}
