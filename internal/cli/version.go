package cli

import (
	"context"
	"fmt"
	"os"

	"warpcc/internal/integrate/dropin"
	"warpcc/internal/sys/cache"
	"warpcc/internal/toolchain"
)

// Version is warpcc's own release.
const Version = "0.1.0"

// versionBanner ends with the lines that build tools parse. Meson takes the word after the last
// capital V, and CMake the first V with a number, so no other capital V may appear.
func (a *app) versionBanner(ctx context.Context) string {
	banner := "warpcc " + Version + ", an open replacement for nvcc that compiles CUDA with Clang\n"
	cuda, err := toolchain.FindCUDA(ctx, a.cache)
	if err != nil {
		return banner + "No CUDA toolkit was found; warpcc doctor says more.\n"
	}
	if clang, err := toolchain.FindClang(ctx, a.cache); err == nil {
		// A compiler cache that hashes this text notices any change of the tools and variables behind warpcc.
		self, _ := os.Executable()
		identity := cache.NewKey("toolchain").Add("tools", clang.Identity, cuda.Identity, cache.StampOf(self).String()).
			Add("settings", dropin.HiddenSettings(os.Getenv)...)
		banner += fmt.Sprintf("Clang %s, installation %s\n", clang.Version, identity.Digest())
	}
	return banner + fmt.Sprintf("Stands in for nvcc: NVIDIA (R) Cuda compiler driver\nCuda compilation tools, release %d.%d, V%s\n",
		cuda.Version.Major, cuda.Version.Minor, cuda.Version)
}
