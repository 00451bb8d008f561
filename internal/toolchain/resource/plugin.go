package resource

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"warpcc/device"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
)

const (
	pluginName  = "warpcc-plugin.so"
	failureName = "failure.log"
)

// Plugin is the outcome of building device/plugin for one Clang. Compiles go on without it.
type Plugin struct {
	Path       string // empty if Clang's headers are not installed, or it does not compile with them
	FailureLog string // the file that says why it does not compile
}

// BuildPlugin builds the plugin if that has not been done, and says so on progress.
func BuildPlugin(ctx context.Context, clang toolchain.Clang, progress io.Writer) (Plugin, error) {
	if len(clang.PluginIncludes) == 0 {
		return Plugin{}, nil
	}
	sources, err := fs.Sub(device.Files(), "plugin")
	if err != nil {
		return Plugin{}, err
	}
	key := cache.NewKey("plugin").Add("clang", clang.Identity)
	if err := addTree(key, sources); err != nil {
		return Plugin{}, err
	}
	dir, err := Ensure(ctx, key.Key(), func(dir string) error {
		_, _ = fmt.Fprintf(progress, "warpcc: building the plugin for Clang %s, once; this takes about half a minute\n", clang.Version)
		return compilePlugin(ctx, clang, sources, dir)
	})
	if err != nil {
		return Plugin{}, err
	}
	if log := filepath.Join(dir, failureName); cache.StampOf(log).Exists() {
		return Plugin{FailureLog: log}, nil
	}
	return Plugin{Path: filepath.Join(dir, pluginName)}, nil
}

// compilePlugin makes one translation unit of all the sources, since nearly all the time goes to
// Clang's headers. It keeps Clang's default configuration, which names the C++ library that Clang
// itself was built with.
func compilePlugin(ctx context.Context, clang toolchain.Clang, sources fs.FS, dir string) error {
	if err := os.CopyFS(dir, sources); err != nil {
		return err
	}
	names, _ := fs.Glob(sources, "*.cpp")
	command := run.New(clang.Path, []string{"--driver-mode=g++", "-std=c++17", "-O1", "-DNDEBUG", "-fPIC", "-fno-rtti", "-fno-exceptions", "-fvisibility-inlines-hidden"})
	command.Dir, command.Env = dir, []string{"TMPDIR=" + dir}
	for _, include := range clang.PluginIncludes {
		command = command.With("-idirafter", include)
	}
	for _, name := range names {
		command = command.With("-include", name)
	}
	printed, err := command.With("-shared", "-x", "c++", os.DevNull, "-o", pluginName).Capture(ctx)
	if err == nil || ctx.Err() != nil {
		return err
	}
	// Errors in the source would come again, so they are remembered. A full disk may pass.
	if strings.Contains(string(printed.Stderr), " generated.") && !strings.Contains(string(printed.Stderr), "No space left") {
		return os.WriteFile(filepath.Join(dir, failureName), printed.Stderr, 0o666)
	}
	return fmt.Errorf("cannot build the Clang plugin: %w\n%s", err, printed.Stderr)
}
