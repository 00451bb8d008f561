#!/bin/bash
# Writes an archive, a Debian package and their checksums to dist/. It needs dpkg-deb.
# GOARCH picks the processor: amd64 or arm64.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."
umask 022

SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
GOARCH=$(go env GOARCH)
export SOURCE_DATE_EPOCH GOARCH CGO_ENABLED=0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
usr=$work/root/usr
doc=$usr/share/doc/warpcc

build() { go build -trimpath -ldflags='-s -w' -o "$1" ./cmd/warpcc; }
build "$usr/bin/warpcc"
GOARCH='' build "$work/warpcc" # this one runs here, whatever processor the release is for

completion() { "$work/warpcc" completion "$1" | install -D -m 644 /dev/stdin "$usr/share/$2"; }
completion bash bash-completion/completions/warpcc
completion zsh zsh/vendor-completions/_warpcc
completion fish fish/vendor_completions.d/warpcc.fish

install -D -m 644 LICENSE "$doc/copyright"
cp -r ./*.md docs examples "$doc"

# The licences of the libraries in the binary ask to travel with it.
{
  echo "go $(go env GOROOT)"
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/warpcc | sort -u
} | while read -r module dir; do
  printf '\n==== %s\n\n' "$module"
  find "$dir/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -name 'NOTICE*' \) -print0 | sort -z | xargs -0 -r cat
done >"$doc/third-party-licences"

version=$("$work/warpcc" --version | sed -n '1s/^warpcc \([^,]*\),.*/\1/p')
name=warpcc-${version:?}-linux-$GOARCH
deb=warpcc_${version}_$GOARCH.deb

mkdir -p dist "$work/root/DEBIAN"
tar -C "$work/root" --transform="s/^usr/$name/" --sort=name --owner=0 --group=0 --mtime="@$SOURCE_DATE_EPOCH" \
  -czf "dist/$name.tar.gz" usr
{
  cat packaging/control
  echo "Version: $version"
  echo "Architecture: $GOARCH"
  echo "Installed-Size: $(du -sk --apparent-size "$usr" | cut -f1)"
} >"$work/root/DEBIAN/control"
dpkg-deb --root-owner-group --build "$work/root" "dist/$deb" >/dev/null
(cd dist && sha256sum "$name.tar.gz" "$deb" | tee "$name.sha256")
