package resource

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
	"warpcc/plugin"
)

const (
	pluginName = "warpcc-plugin.so"
	objectName = "room.o"
	// Each compile of a room takes most of a gigabyte.
	maxRoomsAtOnce = 4
)

// Plugin returns the plugin for a Clang. It builds it if that has not been done, and says so on progress.
func Plugin(ctx context.Context, clang toolchain.Clang, progress io.Writer) (string, error) {
	key := cache.NewKey("plugin").Add("clang", clang.Identity)
	if err := addTree(key, plugin.Sources()); err != nil {
		return "", err
	}
	dir, err := Ensure(ctx, key.Key(), func(dir string) error {
		_, _ = fmt.Fprintf(progress, "warpcc: building the plugin for Clang %s, once; this takes up to a minute\n", clang.Version)
		rooms := plugin.Rooms()
		objects, jobs := make([]string, len(rooms)), make([]run.Job, len(rooms))
		for i, room := range rooms {
			jobs[i].Do = func(ctx context.Context) (err error) {
				objects[i], err = compileRoom(ctx, clang, room)
				return err
			}
		}
		if err := (run.Pool{Limit: min(runtime.GOMAXPROCS(0), maxRoomsAtOnce)}).Run(ctx, jobs); err != nil {
			return err
		}
		return runClang(ctx, clang, dir, slices.Concat([]string{"-shared", "-o", pluginName}, objects))
	})
	return filepath.Join(dir, pluginName), err
}

// compileRoom gives Clang only the files that are in the object's key, so an edit rebuilds just its own room.
func compileRoom(ctx context.Context, clang toolchain.Clang, room plugin.Room) (string, error) {
	key, files := cache.NewKey("plugin-"+room.Name).Add("clang", clang.Identity), map[string][]byte{}
	args := []string{"-std=c++17", "-O1", "-DNDEBUG", "-fPIC", "-fno-rtti", "-fno-exceptions", "-fvisibility-inlines-hidden", "-I."}
	for _, pattern := range append([]string{"shared/*", room.Name + "/*"}, room.Sees...) {
		names, _ := fs.Glob(plugin.Sources(), pattern)
		for _, name := range names {
			files[name], _ = fs.ReadFile(plugin.Sources(), name) // embedded
			key.Add(name, string(files[name]))
			if path.Ext(name) == ".cpp" {
				args = append(args, "-include", name)
			}
		}
	}
	args = append(args, "-idirafter", clang.PluginHeaders)
	dir, err := Ensure(ctx, key.Key(), func(dir string) error {
		for name, text := range files {
			file := filepath.Join(dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, text, 0o666)); err != nil {
				return err
			}
		}
		return runClang(ctx, clang, dir, append(args, "-c", "-x", "c++", os.DevNull, "-o", objectName))
	})
	return filepath.Join(dir, objectName), err
}

// runClang keeps Clang's default configuration, which names the C++ library that Clang itself was built with.
func runClang(ctx context.Context, clang toolchain.Clang, dir string, args []string) error {
	command := run.New(clang.Path, []string{"--driver-mode=g++"}, args)
	command.Dir, command.Env = dir, []string{"TMPDIR=" + dir}
	printed, err := command.Capture(ctx)
	if err == nil || ctx.Err() != nil {
		return err
	}
	return fmt.Errorf("cannot build warpcc's plugin for %s (\"warpcc setup\" installs a Clang that is known to work): %w\n%s",
		clang.Path, err, strings.TrimSpace(string(printed.Stderr)))
}
