package driver

import (
	"testing"

	"warpcc/internal/report/diag"
)

func TestFullDiskIsNoCrash(t *testing.T) {
	t.Parallel()
	const output = "k.ptx"
	err := failedWrite(output, diag.Parse("fatal error: error in backend: IO failure on output stream: No space left on device\n"))
	if want := "cannot write k.ptx: no space left on device"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if err := failedWrite(output, diag.Parse("fatal error: error in backend: Cannot select\n")); err != nil {
		t.Errorf("a fault of the back end became %v", err)
	}
}
