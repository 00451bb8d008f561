#!/bin/bash
# Checks what release.sh wrote for this processor: the archive and the package hold the same
# static binary, which knows nothing of the checkout and compiles their example.
set -euo pipefail
cd "$(dirname "$0")/.."

checkout=$PWD
arch=$(go env GOARCH)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() { echo "$1" >&2 && exit 1; }

tar --strip-components=1 -xzf "$checkout"/dist/warpcc-*-linux-"$arch".tar.gz
dpkg-deb --extract "$checkout"/dist/warpcc_*_"$arch".deb package
cmp bin/warpcc package/usr/bin/warpcc
[[ $(readelf --program-headers bin/warpcc) != *INTERP* ]] || fail "the binary is not static"
! grep -qF "$checkout/cmd/warpcc" bin/warpcc || fail "the binary names the checkout"
bin/warpcc share/doc/warpcc/examples/mandelbrot.cu -o mandelbrot
echo "The release is sound."
