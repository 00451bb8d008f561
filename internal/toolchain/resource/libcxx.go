package resource

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
)

// LibcxxCommand is the subcommand of warpcc that runs a libc++ build's C++ compiler.
const LibcxxCommand = "with-libcxx"

// LibcxxCompilers turns each of a libc++ host's commands into one program. CMake links with the first
// word of our link line and drops the flags, and a project's plain C++ needs the same compiler.
// Any other host is returned as it is.
func LibcxxCompilers(ctx context.Context, host toolchain.Host) (toolchain.Host, error) {
	if len(host.Libcxx) == 0 {
		return host, nil
	}
	libraryDir, err := libcxxLibrary(ctx, host.Libcxx)
	if err != nil {
		return host, err
	}
	self, err := os.Executable()
	if err != nil {
		return host, err
	}
	cc := launcher(host.CC)
	cxx := launcher(slices.Concat([]string{self, LibcxxCommand}, host.CXX,
		[]string{"--start-no-unused-arguments", "-L" + libraryDir, "--end-no-unused-arguments"}))
	dir, err := Ensure(ctx, cache.NewKey("libcxx-compilers").Add("scripts", cc, cxx).Key(), func(dir string) error {
		return errors.Join(
			os.WriteFile(filepath.Join(dir, "clang"), []byte(cc), 0o777),
			os.WriteFile(filepath.Join(dir, "clang++"), []byte(cxx), 0o777))
	})
	host.CC, host.CXX = []string{filepath.Join(dir, "clang")}, []string{filepath.Join(dir, "clang++")}
	return host, err
}

func launcher(command []string) string {
	return "#!/bin/sh\nexec " + run.Join(command) + ` "$@"` + "\n"
}

// libcxxLibrary returns a directory in which -lc++ means all the archives. Their own directory
// cannot be searched: it has the shared libc++, and in a conda prefix many other libraries.
func libcxxLibrary(ctx context.Context, archives []string) (string, error) {
	script := `GROUP("` + strings.Join(archives, `" "`) + `")` + "\n"
	return Ensure(ctx, cache.NewKey("libcxx-library").Add("script", script).Key(), func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "libc++.a"), []byte(script), 0o666)
	})
}
