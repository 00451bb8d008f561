package options

import (
	"slices"
	"strings"
	"testing"
)

func parseForMSVC(line string) (Host, error) {
	request, _, err := Parse(strings.Fields(line+" k.cu"), func(string) string { return "" })
	return request.Host, err
}

func TestCLFlags(t *testing.T) {
	const static = "-fms-runtime-lib=static -D_MT"
	for flags, want := range map[string]string{
		"/W3,/GR,/EHsc,/nologo,/bigobj,/utf-8,/wd4819,/w14242,/MP4,-Fda.pdb,-FS": static,
		"/MDd,-MD":                          "-fms-runtime-lib=dll -D_MT -D_DLL",
		"-Ob0,-Od,/RTC1,-Zi":                static + " -fno-inline -O0 -gcodeview -g",
		"/DA=1,/D,B,-UC,/I,dir,/FIfirst.h":  static + " -DA=1 -DB -UC -Idir -include first.h",
		"/std:c++20,/arch:AVX2,/Zp8":        static + " -std=c++20 -march=x86-64-v3 -fpack-struct=8",
		"-fms-compatibility-version=19.40":  static + " -fms-compatibility-version=19.40",
		"/external:Ivendor,/external:W0,/J": static + " -isystem vendor -funsigned-char",
	} {
		host, err := parseForMSVC("--stdlib=msvc -Xcompiler " + flags)
		if err != nil || !slices.Equal(host.Flags, strings.Fields(want)) {
			t.Errorf("%s gives %q, %v; want %s", flags, host.Flags, err, want)
		}
	}
}

func TestMSVCIsImplied(t *testing.T) {
	for _, line := range []string{"--stdlib=msvc", "--host-triple=x86_64-pc-windows-msvc", "-ccbin bin/CL.exe"} {
		host, err := parseForMSVC(line + " -Xcompiler /winsysroot,kit")
		if err != nil || host.Stdlib != MSVC || host.Triple != defaultMSVCTriple ||
			!slices.Equal(host.VisualStudio, []string{"-Xmicrosoft-windows-sys-root", "kit"}) {
			t.Errorf("%s gives %+v, %v", line, host, err)
		}
	}
}

func TestMSVCRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"--stdlib=msvc -Xcompiler /clr":                        "no counterpart of cl's /clr",
		"--stdlib=msvc -Xcompiler /":                           "no counterpart",
		"--stdlib=msvc -Xcompiler /I":                          "/I needs a value",
		"--stdlib=msvc --host-triple=x86_64-linux-gnu":         "needs a --host-triple such as",
		"--stdlib=libc++ --host-triple=x86_64-pc-windows-msvc": "is for Linux",
	} {
		if _, err := parseForMSVC(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %q", line, err, want)
		}
	}
}
