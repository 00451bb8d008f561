package preamble

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"warpcc/internal/format/overlay"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
)

// recipe says how to build one precompiled header.
type recipe struct {
	key      cache.Key
	flags    []string // Clang's, without the stage and the files
	parent   chain
	from, to int
	text     string // what to precompile
	beside   string // where text must seem to lie, for its quoted includes; may be empty
}

var (
	errBuild     = errors.New("the headers do not compile on their own, or the cache is full")
	errTransient = errors.New("the next compile will try again")
)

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
	defer h.store.Cache.Trim()
	defer unlock()
	if m, ok := readManifest(entry); ok && m.ParentPCH == r.parent.pch() {
		if _, holds := m.check(entry, h.store.CurrentDir); holds {
			return link{r.key, m}, nil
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
	if err != nil && !errors.Is(err, errTransient) {
		h.failed = r.key
	}
	return link{r.key, m}, err
}

func (h *Headers) compile(ctx context.Context, entry cache.Entry, r recipe) (*manifest, error) {
	name := rand.Text()
	m := &manifest{PCH: file{Path: entry.Path(name + ".pch")}, From: r.from, To: r.to, ParentPCH: r.parent.pch()}
	if len(r.parent) > 0 {
		m.Parent = r.parent.last().key
	}
	source := entry.Path(name + ".cu")
	m.Source = source
	if err := os.WriteFile(source, []byte(r.text), 0o666); err != nil {
		return nil, err
	}
	if r.beside != "" {
		m.Source, m.Overlay = strings.TrimPrefix(join(r.beside, ".warpcc-"+name+".cu"), "./"), entry.Path(name+".json")
		text := overlay.Text(overlay.DiskFirst, overlay.File{SeenAs: h.absolute(m.Source), Contents: source})
		if err := os.WriteFile(m.Overlay, text, 0o666); err != nil {
			return nil, err
		}
	}
	log := buildLog{depfile: entry.Path("depfile"), inclusions: entry.Path("inclusions"), text: r.text}
	defer log.remove()
	command, err := h.frontEndCommand(ctx, run.New(h.pass.Clang, r.flags, r.parent.flags(), m.overlayFlags(), []string{
		"-S", "-Xclang", "-emit-pch", "-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp",
		"-Xclang", "-v", "-MD", "-MF", log.depfile, "-Xclang", "-header-include-file", "-Xclang", log.inclusions,
		"-o", m.PCH.Path, source,
	}), source, m.Source)
	if err != nil {
		return nil, err
	}
	// The start is read from a file, so that it is on the clock that stamps the headers.
	if err := os.WriteFile(log.inclusions, nil, 0o666); err != nil {
		return nil, err
	}
	log.started, log.args = cache.StampOf(log.inclusions).Changed, command.Args
	printed, err := command.Capture(ctx)
	if err != nil {
		return nil, errBuild
	}
	log.printed = string(printed.Stderr)
	return m, h.record(m, log, r)
}

// frontEndCommand asks the driver what it would run. The driver refuses an input that exists only
// in an overlay, so the name is swapped afterwards.
func (h *Headers) frontEndCommand(ctx context.Context, driver run.Command, source, seenAs string) (run.Command, error) {
	driver.Env = append(slices.Clip(h.store.Env), returnFreedTables)
	if source == seenAs {
		return driver, nil
	}
	printed, err := driver.With("-###").Capture(ctx)
	if err != nil {
		return run.Command{}, errBuild
	}
	for line := range strings.Lines(string(printed.Stderr)) {
		args, err := shell.Fields(line, func(string) string { return "" })
		if at := slices.Index(args, source); err == nil && at > 1 && args[1] == "-cc1" {
			args[at] = seenAs
			return run.Command{Args: args, Env: driver.Env}, nil
		}
	}
	return run.Command{}, errBuild
}

func (m *manifest) overlayFlags() []string {
	if m.Overlay == "" {
		return nil
	}
	return []string{"-ivfsoverlay", m.Overlay}
}
