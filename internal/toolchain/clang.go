package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/sys/seal"
)

// clangMajor is the one version that the plugin builds with and the tests pass with. plugin/shared/clang_internals.h has what a port must change.
const (
	clangMajor  = "22"
	wantedClang = "Clang " + clangMajor + " with its development headers"
)

// FindClang gives the Clang that compiles use.
func FindClang(ctx context.Context, store cache.Store) (Clang, error) {
	if wish := os.Getenv(ClangVariable); wish != "" {
		program := locateProgram(wish)
		if program == "" {
			prefix := absolute(wish)
			program = firstProgram([]string{filepath.Join(prefix, "bin"), prefix}, clangNames()...)
		}
		if program == "" {
			return Clang{}, badOverride(ClangVariable, errors.New("this is neither a program nor a directory with bin/clang"))
		}
		clang, err := inspectClang(ctx, store, program)
		return clang, cmp.Or(ctx.Err(), badOverride(ClangVariable, err))
	}
	if prefix := bundledPrefix(); prefix != "" {
		clang, err := inspectBundledClang(ctx, store, prefix)
		return clang, cmp.Or(ctx.Err(), err)
	}
	return findInstalledClang(ctx, store)
}

// findInstalledClang passes over the one that came with warpcc.
func findInstalledClang(ctx context.Context, store cache.Store) (Clang, error) {
	missing := &NotFoundError{Wanted: wantedClang, Cure: setupCure, Variable: ClangVariable}
	dirs := slices.Concat(installedDirs(), namedDirs("CONDA_PREFIX"), pathDirs(), []string{"/usr/lib/llvm-" + clangMajor + "/bin"})
	return search(ctx, dirs, clangNames(), missing, func(program string) (Clang, error) { return inspectClang(ctx, store, program) })
}

func inspectBundledClang(ctx context.Context, store cache.Store, prefix string) (Clang, error) {
	driver := filepath.Join(prefix, driverInPrefix)
	return remember(store, clangKey("bundled clang", driver), func() (record[Clang], error) {
		if err := CheckBundle(seal.Glance); err != nil {
			return record[Clang]{}, err
		}
		probed, err := probeClang(ctx, driver)
		if err == nil {
			probed.Found, err = probed.Found.AsBundled(prefix)
		}
		// Without one of CUDA's headers a compile may succeed, with other code. A directory's stamp tells of any lost file.
		includes := filepath.Join(probed.Found.ResourceDir, "include")
		probed.Watched = slices.Concat(probed.Watched, watch(filepath.Join(prefix, seal.Name), includes),
			watch(glob(includes, "__clang_cuda_*")...), watch(glob(includes, "cuda_wrappers/*")...))
		return probed, err
	})
}

func clangKey(what, driver string) *cache.KeyBuilder {
	return probeKey(what, driver).Add("libraries", os.Getenv("LD_LIBRARY_PATH"))
}

func clangNames() []string { return []string{"clang-" + clangMajor, "clang"} }

func inspectClang(ctx context.Context, store cache.Store, program string) (Clang, error) {
	driver := resolve(program)
	// A link to ccache, or to warpcc itself, is no Clang, and must not be run under its own name.
	if !strings.Contains(filepath.Base(driver), "clang") {
		return Clang{}, fmt.Errorf("%s is not Clang's own driver", driver)
	}
	if prefix := bundledPrefix(); driver == filepath.Join(prefix, driverInPrefix) {
		return inspectBundledClang(ctx, store, prefix)
	}
	clang, err := remember(store, clangKey("clang", driver), func() (record[Clang], error) { return probeClang(ctx, driver) })
	switch {
	case err != nil:
		return Clang{}, err
	case !supportedClang(clang.Version):
		return Clang{}, fmt.Errorf("%s is Clang %s, but warpcc needs %s", driver, clang.Version, wantedClang)
	case clang.PluginHeaders == "":
		return Clang{}, fmt.Errorf(`%s lacks the headers that warpcc's plugin is built with; run "warpcc setup", or install `+
			"libclang-%[2]s-dev and llvm-%[2]s-dev (in conda, clangdev and llvmdev)", driver, clangMajor)
	}
	return clang, nil
}

func supportedClang(v Version) bool { return strconv.Itoa(v.Major) == clangMajor }

func probeClang(ctx context.Context, driver string) (record[Clang], error) {
	clang := run.New(driver)
	frontEnd := clang.With("-cc1", "-triple", "nvptx64-nvidia-cuda", "-x", "c", os.DevNull)
	answers := ask(ctx,
		clang.With("-###", "-E", "-x", "c", os.DevNull),
		// The front end lists its GPUs only when it refuses one. It knows fewer than the back end.
		frontEnd.With("-target-cpu", "none", "-fsyntax-only"),
		frontEnd.With("-target-feature", "+help", "-S", "-o", "-"),
		loaderTrace(driver))
	banner, gpus, features, libraries := answers[0], answers[1], answers[2], answers[3]
	if err := cmp.Or(ctx.Err(), banner.err); err != nil {
		return record[Clang]{}, err
	}
	// A script that runs Clang tells nothing of its libraries, and needs no plugin of its own.
	compiler := driver
	if named := resolve(banner.find(`^ "([^"\\]+)" "-cc1"`)); isProgram(named) && named != resolve(driver) {
		compiler, libraries = named, ask(ctx, loaderTrace(named))[0]
	}
	found := Clang{
		Path:        driver,
		Version:     parseVersion(banner.find(`clang version ([\d.]+)`)),
		ResourceDir: resolve(quotedArgument(banner, "-resource-dir")),
		Libraries:   loadedLibraries(libraries),
		GPUs:        gpus.gpus(`\bsm_(\d+[af]?)\b`),
	}
	switch {
	case found.Version == Version{}:
		return record[Clang]{}, fmt.Errorf("%s is not Clang", driver)
	case !supportedClang(found.Version):
		return record[Clang]{Found: found}, nil // remembered, so that passing over it is free
	}
	for _, version := range features.findAll(`^\s+ptx(\d+)\s`) {
		found.MaxPTX = max(found.MaxPTX, number(version))
	}
	wrapper := filepath.Join(found.ResourceDir, "include", "__clang_cuda_runtime_wrapper.h")
	switch {
	case len(found.GPUs) == 0 || found.MaxPTX == 0:
		return record[Clang]{}, fmt.Errorf("%s was built without the NVPTX back end", driver)
	case found.ResourceDir == "" || !exists(wrapper):
		return record[Clang]{}, fmt.Errorf("%s lacks its built-in headers (Debian: libclang-common-%d-dev)", driver, found.Version.Major)
	}

	// The resource directory is <prefix>/lib/clang/<major>.
	includes := filepath.Join(found.ResourceDir, "..", "..", "..", "include")
	headers := watch(filepath.Join(includes, "clang", "Frontend", "FrontendPluginRegistry.h"),
		filepath.Join(includes, "llvm", "Support", "Registry.h"), filepath.Join(includes, "llvm", "Config", "llvm-config.h"))
	if !slices.ContainsFunc(headers, func(header watchedFile) bool { return !header.Stamp.Exists() }) {
		found.PluginHeaders = includes
	}
	parts := watch(append([]string{compiler, wrapper}, libraries.findAll(`=> (.*/lib(?:clang|LLVM)[^/]*) \(0x`)...)...)
	found.Build = identity(banner.find(`^(.*clang version.*)$`), parts)
	parts = append(parts, watch(driver)...)
	found.Identity = identity(found.Build, parts)
	return record[Clang]{found, slices.Concat(parts, headers, watch(found.Libraries...))}, nil
}

// quotedArgument gives the value of an option in the command that "clang -###" printed, or "".
func quotedArgument(printed answer, option string) string {
	return cmp.Or(quotedArguments(printed, option)...)
}

// quotedArguments gives the values of all the options that match a pattern.
func quotedArguments(printed answer, options string) []string {
	values := printed.findAll(`"(?:` + options + `)" "((?:[^"\\]|\\.)*)"`)
	for i, value := range values {
		values[i] = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`).Replace(value)
	}
	return values
}
