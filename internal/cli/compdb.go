package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"warpcc/internal/integrate/compdb"
	"warpcc/internal/options"
	"warpcc/internal/sys/output"
	"warpcc/internal/sys/paths"
)

const databaseName = "compile_commands.json"

func (a *app) compdbCommand() *cobra.Command {
	var result string
	command := &cobra.Command{
		Use:     "compdb [FILE | DIRECTORY]",
		Short:   "Rewrite " + databaseName + " for clangd and clang-tidy",
		Long:    "Replace each nvcc command in a " + databaseName + " with the Clang command that reads the same source.",
		Example: "  warpcc compdb build\n  warpcc compdb build -o " + databaseName,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.rewriteDatabase(command.Context(), append(args, ".")[0], result)
		},
	}
	command.Flags().StringVarP(&result, "output", "o", "", "write to this `file`, or with - to standard output, and leave the input alone")
	return command
}

func (a *app) rewriteDatabase(ctx context.Context, path, result string) error {
	path = inDatabaseDirectory(path)
	text, dir, err := readDatabase(path)
	if err != nil {
		return err
	}
	rewritten, err := compdb.Rewrite(text, dir, func(compile compdb.Compile) ([]string, error) { return a.translate(ctx, compile) })
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return fmt.Errorf("cannot use %s: %w", path, err)
	}
	if rewritten.Translated == 0 && len(rewritten.Failures) > 0 {
		return rewritten.Failures[0]
	}
	for _, failure := range rewritten.Failures {
		a.driver().Warn(failure.Error() + "; its entry is left as it was")
	}
	if result == "-" {
		_, err = a.stdout.Write(rewritten.JSON)
		return err
	}
	result = inDatabaseDirectory(cmp.Or(result, path))
	if err := output.NewGuard().Check(result, output.Report); err != nil {
		return err
	}
	return output.WriteBytes(result, rewritten.JSON)
}

// readDatabase also gives the absolute path of the database's directory.
func readDatabase(path string) (text []byte, dir string, err error) {
	if text, err = os.ReadFile(path); err != nil {
		return nil, "", fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	dir, err = os.Getwd()
	return text, paths.From(dir, paths.Dir(path)), err
}

func inDatabaseDirectory(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return paths.From(path, databaseName)
	}
	return path
}

// translate works in the compile's directory, from which its options files and -ccbin are named.
func (a *app) translate(ctx context.Context, compile compdb.Compile) (command []string, err error) {
	home, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if err := os.Chdir(compile.Directory); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.Chdir(home)) }()
	request, _, err := options.Parse(compile.Args, os.Getenv)
	if err != nil || len(request.Inputs) == 0 {
		return nil, err
	}
	file, _ := os.Stat(compile.File) // one that is yet to be generated is known by its name
	at := slices.IndexFunc(request.Inputs, func(input options.Input) bool {
		info, _ := os.Stat(input.Path)
		return os.SameFile(file, info) || file == nil && filepath.Base(input.Path) == filepath.Base(compile.File)
	})
	return a.driver().EditorCommand(ctx, request, request.Inputs[max(at, 0)])
}
