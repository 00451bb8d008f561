package matrix

import (
	_ "embed"
	"fmt"
	"slices"
)

var (
	//go:embed checks/kernels.cu
	kernelsSource string
	//go:embed checks/thrust.cu
	thrustSource string
)

// Check is one source and the options that it must compile with.
type Check struct {
	Name      string
	Flags     []string
	Source    string
	IsProgram bool // it has a main function, and exits with 0 if its results are right
	IsSmall   bool // most of its time would go to the prelude, so it is worth precompiling
}

type dialect struct {
	year int
	gnu  bool
}

func dialects() []dialect {
	return []dialect{{17, false}, {17, true}, {20, false}, {20, true}, {23, false}, {23, true}}
}

func (d dialect) String() string {
	if d.gnu {
		return fmt.Sprintf("gnu++%d", d.year)
	}
	return fmt.Sprintf("c++%d", d.year)
}

func (d dialect) flags() []string {
	flags := []string{fmt.Sprintf("-std=c++%d", d.year)}
	if d.gnu {
		flags = append(flags, "-Xcompiler", "-std="+d.String())
	}
	return flags
}

// Checks are few and large, because a compile's time goes to parsing the same headers. The strict
// dialects have CUDA's headers first and the GNU dialects have all in reverse, so each pair of headers
// is met in both orders under each standard. With alone, each header also gets a source of its own.
func Checks(alone bool) (checks []Check) {
	for _, d := range dialects() {
		headers := append(cudaHeaders(d.year), standardHeaders(d.year)...)
		if d.gnu {
			slices.Reverse(headers)
		}
		checks = append(checks, Check{Name: "headers " + d.String(), Flags: d.flags(), Source: includeAll(d, headers...)})
	}
	// Each library reads its own macro and ignores the others'.
	hardened := []string{"-DHARDENED", "-D_GLIBCXX_ASSERTIONS", "-D_FORTIFY_SOURCE=2",
		"-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE", "-D_MSVC_STL_HARDENING=1"}
	checks = append(checks,
		Check{Name: "kernels c++17", Flags: []string{"-std=c++17"}, Source: kernelsSource, IsProgram: true},
		Check{Name: "kernels c++20 hardened", Flags: append([]string{"-std=c++20"}, hardened...), Source: kernelsSource, IsProgram: true},
		Check{Name: "kernels c++23 hardened -G", Flags: append([]string{"-std=c++23", "-G"}, hardened...), Source: kernelsSource, IsProgram: true},
		Check{Name: "thrust c++17", Flags: []string{"-std=c++17"}, Source: thrustSource, IsProgram: true})
	if !alone {
		return checks
	}
	for _, d := range dialects() {
		for _, header := range standardHeaders(d.year) {
			checks = append(checks, Check{Name: fmt.Sprintf("alone %s <%s>", d, header), Flags: d.flags(), Source: includeAll(d, header), IsSmall: true})
		}
	}
	return checks
}
