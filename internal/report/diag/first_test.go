package diag

import "testing"

func TestFirstError(t *testing.T) {
	t.Parallel()
	for printed, want := range map[string]string{
		"k.cu:1:2: warning: an error: no\n  1 | f(\" error: \");\nk.cu:3:4: \x1b[1merror: \x1b[0mbad\nk.cu:5:1: error: later\n": "k.cu:3:4: bad",
		"a b.cu(3): error #20-D: no such name\n":             "a b.cu(3): no such name",
		"nvcc fatal   : Unknown option '-x'\n":               "nvcc: Unknown option '-x'",
		"ptxas k.ptx, line 9; error   : bad\n":               "ptxas k.ptx, line 9: bad",
		"k.cu:1:10: fatal error: a.h: No such file\n":        "k.cu:1:10: a.h: No such file",
		"warpcc: error: no \a bell\n":                        "no <U+0007> bell",
		"k.o: undefined reference to `f'\ncc: error: ld 1\n": "k.o: undefined reference to `f'",
		"\nKilled\n": "Killed",
	} {
		if got := FirstError(printed); got != want {
			t.Errorf("%q gave %q, want %q", printed, got, want)
		}
	}
}
