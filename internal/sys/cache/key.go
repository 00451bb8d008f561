package cache

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/zeebo/blake3"
)

// Key names an entry by everything that went into it.
type Key string

// KeyBuilder hashes labelled fields, so that neighbours cannot run together.
type KeyBuilder struct {
	kind string
	data []byte
}

// NewKey starts a key. The kind is one word, which "warpcc cache" shows.
func NewKey(kind string) *KeyBuilder { return &KeyBuilder{kind: kind} }

// Add appends one field.
func (b *KeyBuilder) Add(label string, values ...string) *KeyBuilder {
	b.data = binary.AppendUvarint(b.data, uint64(len(values)))
	for _, text := range append([]string{label}, values...) {
		b.data = binary.AppendUvarint(b.data, uint64(len(text)))
		b.data = append(b.data, text...)
	}
	return b
}

// Digest gives the hash of the fields alone.
func (b *KeyBuilder) Digest() string {
	sum := blake3.Sum256(b.data)
	return hex.EncodeToString(sum[:16])
}

// Key gives the finished key.
func (b *KeyBuilder) Key() Key { return Key(b.kind + "-" + b.Digest()) }
