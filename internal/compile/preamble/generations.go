package preamble

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"warpcc/internal/compile/reads"
	"warpcc/internal/plan"
	"warpcc/plugin"
)

// ReadsAlike reports whether another GPU's prelude gives the same meanings to all the words of a pass that has used these
// headers. SameBefore is the least greater __CUDA_ARCH__ with which that prelude could differ.
func (h *Headers) ReadsAlike(ctx context.Context, words []string, other plan.Pass) (sameBefore int, alike bool) {
	theirs := &Headers{store: h.store, pass: other}
	if !h.Ready() || !theirs.preparePrelude(ctx) {
		return 0, false
	}
	a, b := h.chain[0], theirs.chain[0]
	if a.Printed != b.Printed || !slices.EqualFunc(a.Files, b.Files, func(a, b reads.File) bool { return a.Path == b.Path && a.Hash == b.Hash }) {
		return 0, false
	}
	used := []wordSet{newWordSet(append(slices.Clip(words), ""))}
	for _, link := range h.chain[1:] {
		used = append(used, link.UsedWords)
	}
	return b.SameBefore, !slices.ContainsFunc(a.Meanings.differences(b.Meanings), func(word uint32) bool {
		return slices.ContainsFunc(used, func(words wordSet) bool { return words.hasHash(word) })
	})
}

// meanings has for each word of a prelude its hash, as in a wordSet, and then a hash of its meaning.
type meanings []byte

const meaningSize = wordHashSize + 8

func newMeanings(listed []plugin.Meaning) (all meanings) {
	sums := map[uint32]uint64{}
	for _, meaning := range listed {
		sums[hashOfWord(meaning.Name)] += xxh3.HashString(meaning.Digest + meaning.Name)
	}
	for _, word := range slices.Sorted(maps.Keys(sums)) {
		all = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32(all, word), sums[word])
	}
	return all
}

// differences gives the words that only one has, or has with another meaning.
func (m meanings) differences(other meanings) (words []uint32) {
	counts := map[[meaningSize]byte]int{}
	for entry := range slices.Chunk(slices.Concat(m, other), meaningSize) {
		counts[[meaningSize]byte(entry)]++
	}
	for entry, count := range counts {
		if count == 1 {
			words = append(words, binary.LittleEndian.Uint32(entry[:]))
		}
	}
	return words
}
