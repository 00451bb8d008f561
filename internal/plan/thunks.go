package plan

import (
	"path/filepath"
	"slices"
	"strings"
)

// isThunkFlag knows GCC's flags against the speculation of indirect branches and returns.
func isThunkFlag(flag string) bool {
	name, kind, _ := strings.Cut(flag, "=")
	return flag == "-mindirect-branch-register" ||
		(name == "-mindirect-branch" || name == "-mfunction-return") && slices.Contains([]string{"keep", "thunk", "thunk-inline", "thunk-extern"}, kind)
}

// thunkFlags give the same protection in Clang's words. It inlines no thunk, and writes none for returns,
// so a header adds that one.
func (b *builder) thunkFlags() []string {
	flags := hostFlags(b.Host.Flags)
	branch, back := flags.branchThunk(), flags.thunkOf("-mfunction-return=")
	return slices.Concat(
		when(branch != "", choose(branch == "thunk-extern", "-mretpoline-external-thunk", "-mretpoline")),
		when(back != "", "-mfunction-return=thunk-extern"),
		when(back != "" && back != "thunk-extern", "-include", filepath.Join(b.Headers, "return_thunk.h")))
}

func (f hostFlags) branchThunk() string { return f.thunkOf("-mindirect-branch=") }

func (f hostFlags) thunkOf(option string) string {
	kind := strings.TrimPrefix(f.lastWith(option), option)
	return choose(kind == "keep", "", kind)
}
