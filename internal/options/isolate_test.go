package options

import (
	"slices"
	"strings"
	"testing"
)

func isolated(t *testing.T, args ...string) []string {
	t.Helper()
	line, err := ReadLine(args, "", func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	return line.Isolated(line.CUDASources()[0], "").Words()
}

func TestIsolatedLinesWriteNothingElse(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"-dc k.cu -o=k.o -odir d -MD -MF k.d -MT k --keep -keep-dir . -time t.csv -O2": "-dc k.cu -O2",
		"a.cu b.cu c.cpp l.a -run -run-args x -lm":                                     "a.cu -lm -c",
		"-x cu k.cpp -ptx -Xcompiler -MF -Xcompiler k.d -Xcompiler=-fPIC,-Wall":        "-x cu k.cpp -ptx -Xcompiler=-fPIC,-Wall",
		"-c k.cu -Wp,-MD,k.d -fPIC -Xcudafe --list=k.lst":                              "-c k.cu -fPIC",
	} {
		if got := strings.Join(isolated(t, strings.Fields(command)...), " "); got != want {
			t.Errorf("%s gave %s", command, got)
		}
	}
}

func TestIsolatingKeepsOtherHostFlagsWhole(t *testing.T) {
	t.Parallel()
	words := isolated(t, "k.cu", "-Xcompiler", `-MMD,"-DA=it's \\$(x), \\"y\\""`)
	request, _, err := Parse(words, func(string) string { return "" })
	if want := []string{`-DA=it's $(x), "y"`}; err != nil || !slices.Equal(request.Host.Flags, want) || request.Dependencies.WithCompile {
		t.Fatalf("%q gave %q, %v", words, request.Host.Flags, err)
	}
}
