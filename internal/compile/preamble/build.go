package preamble

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"strings"

	"warpcc/internal/compile/reads"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/paths"
	"warpcc/internal/sys/run"
	"warpcc/plugin"
)

// recipe says how to build one precompiled header.
type recipe struct {
	key          cache.Key
	flags        []string // Clang's, without the stage and the files
	search       []string // the user's directories among them
	parent       chain
	from, to     int
	text         string // what to precompile
	instantiates bool
	isShared     bool   // whether compiles with other flags use this key too
	beside       string // where text must seem to lie, for its quoted includes; may be empty
}

// Writing a header is the peak of a compile's memory, and the writer outgrows one large table after
// another. A fixed threshold makes glibc unmap them, where it would learn to keep them in its heap.
const returnFreedTables = "MALLOC_MMAP_THRESHOLD_=262144"

// build precompiles a recipe, or waits for the process that is doing so.
func (h *Headers) build(ctx context.Context, r recipe) (link, error) {
	entry := h.store.Cache.Entry(r.key)
	unlock, err := entry.Lock(ctx)
	if err != nil {
		return link{}, err
	}
	defer unlock()
	if m, ok := readManifest(entry); ok && m.ParentPCH == r.parent.pch() {
		if _, holds := m.check(entry, h.store.CurrentDir); holds {
			stored, suits := link{r.key, m}, m.Serves(r.search)
			if len(r.parent) > 0 {
				stored, suits = h.adapt(ctx, stored)
			}
			if suits {
				return stored, nil
			}
			if r.isShared {
				return link{}, errors.New("another compile has just stored them for other flags")
			}
		}
	}
	entry.Empty()
	m, err := h.compile(ctx, entry, r)
	if err == nil && !m.write(entry) {
		err = errors.New("the cache cannot be written")
	}
	if err != nil {
		entry.Empty()
	}
	if err != nil && !errors.Is(err, reads.ErrChanging) {
		h.failedLinks = len(r.parent) + 1
	}
	if err == nil {
		h.store.Cache.Grew(m.PCH.Stamp.Size)
	}
	return link{r.key, m}, err
}

func (h *Headers) compile(ctx context.Context, entry cache.Entry, r recipe) (*manifest, error) {
	name := rand.Text()
	m := &manifest{PCH: reads.File{Path: entry.Path(name + ".pch")}, From: r.from, To: r.to, ParentPCH: r.parent.pch()}
	if len(r.parent) > 0 {
		m.Parent = r.parent.last().key
	}
	source, list := entry.Path(name+".cu"), entry.Path(name+".reads")
	defer func() { _ = os.Remove(list) }() // the source stays, since Clang looks for it when it loads the header
	if err := os.WriteFile(source, []byte(r.text), 0o600); err != nil {
		return nil, err
	}
	// The start is read from a file, so that it is on the clock that stamps the headers.
	started := cache.StampOf(source).Changed
	m.Source = paths.From(cmp.Or(r.beside, entry.Path("")), ".warpcc-"+name+".cu")
	m.Source = strings.TrimPrefix(m.Source, "./")
	command := run.New(h.pass.Clang, r.flags, r.parent.flagsFor(h.pass.Macros), plugin.Options{Reads: list, SeenAs: m.Source}.Flags()).
		With("-S", "-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp", "-o", m.PCH.Path, source)
	if r.instantiates {
		command = command.With("-fpch-instantiate-templates")
	}
	command.Env = append(slices.Clip(h.store.Env), returnFreedTables)
	printed, err := command.Capture(ctx)
	if m.Printed = string(printed.Stderr); err != nil {
		return nil, whyNotBuilt(ctx, diag.Parse(m.Printed))
	}
	listed, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	return m, h.record(m, r, plugin.ParseReads(string(listed)), started, entry)
}

func whyNotBuilt(ctx context.Context, messages []diag.Message) error {
	if at := slices.IndexFunc(messages, func(m diag.Message) bool { return m.ID == plugin.NotPrecompilable }); at >= 0 {
		return errors.New(messages[at].Argument(0))
	}
	return cmp.Or(ctx.Err(), errors.New("they do not compile on their own, or the cache is full"))
}
