package toolchain

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"

	"warpcc/internal/options"
	"warpcc/internal/sys/cache"
)

// The variables that override the search.
const (
	ClangVariable = "WARPCC_CLANG"
	CUDAVariable  = "WARPCC_CUDA"
)

// Wish is what the command line says about the host side.
type Wish struct {
	HostCompiler string // -ccbin: a program or a directory
	Stdlib       options.Stdlib
	Triple       string
	VisualStudio []string // Clang's flags that locate Visual C++ and the Windows SDK
}

// WishOf reads the wish out of a request.
func WishOf(host options.Host) Wish {
	return Wish{HostCompiler: host.Compiler, Stdlib: host.Stdlib, Triple: host.Triple, VisualStudio: host.VisualStudio}
}

// Find gives the toolchain for a compile. With a warm cache it starts no process.
func Find(ctx context.Context, store cache.Store, wish Wish) (Toolchain, error) {
	var (
		found                      Toolchain
		clangErr, cudaErr, hostErr error
		searches                   sync.WaitGroup
	)
	clang := sync.OnceValues(func() (Clang, error) { return FindClang(ctx, store) })
	searches.Go(func() { found.CUDA, cudaErr = FindCUDA(ctx, store) })
	searches.Go(func() { found.Host, hostErr = findHost(ctx, store, wish, clang) })
	found.Clang, clangErr = clang()
	searches.Wait()
	if err := cmp.Or(ctx.Err(), clangErr, cudaErr, hostErr); err != nil {
		return Toolchain{}, err
	}
	return found, nil
}

// pathDirs lists PATH without its relative entries, which would let a source tree supply a compiler.
func pathDirs() []string {
	var dirs []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func exists(path string) bool { return cache.StampOf(path).Exists() }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// firstProgram gives the first of the names that one of the directories holds, or "".
func firstProgram(dirs []string, names ...string) string {
	for _, name := range names {
		for _, dir := range dirs {
			if path := filepath.Join(dir, name); isProgram(path) {
				return path
			}
		}
	}
	return ""
}

// locateProgram reads a name as a shell would: a path if it has a slash, or else a name on PATH.
func locateProgram(name string) string {
	if filepath.Base(name) == name {
		return firstProgram(pathDirs(), name)
	}
	if path := absolute(name); isProgram(path) {
		return path
	}
	return ""
}

func absolute(path string) string {
	whole, _ := filepath.Abs(path) // fails only without a working directory, where nothing relative exists
	return whole
}

// resolve follows links. A path that leads nowhere gives "".
func resolve(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return target
}
