package plan

import (
	"errors"
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/sys/run"
)

func (b *builder) isMSVC() bool { return b.Host.Stdlib == options.MSVC }

func (b *builder) objectSuffix() string { return choose(b.isMSVC(), ".obj", ".o") }

// checkMSVC refuses what depends on ELF objects.
func (b *builder) checkMSVC() error {
	linksDeviceCode := b.Mode == options.ModeDeviceLink || (b.Mode == options.ModeLink && b.Device.Relocatable)
	if b.isMSVC() && (linksDeviceCode || b.Link.Partial) {
		return errors.New("-r and the linking of relocatable device code are not supported for a Visual C++ target")
	}
	return nil
}

// msvcLink has Clang drive lld-link, which knows no groups and needs none.
func (b *builder) msvcLink(files []string, program string) run.Command {
	link := b.Link
	return run.Command{Args: slices.Concat(b.Toolchain.Host.CXX, []string{"-fuse-ld=lld"}, b.Host.Flags, b.hostCodeFlags(),
		when(link.Shared, "-shared"), files, link.Flags,
		glued("-L", link.LibraryDirs), glued("-l", link.Libraries), LibrarySearch(b.Toolchain.CUDA),
		when(link.Runtime == options.RuntimeShared, "-lcudart"),
		when(link.Runtime == options.RuntimeStatic, "-lcudart_static"),
		[]string{"-o", program})}
}
