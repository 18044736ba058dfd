#!/usr/bin/env bash
# Writes the archives for Windows and Linux into target/dist, and tries each in another folder.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/cross.sh
need zip:zip unzip:unzip readelf:binutils
use_wine

linux=x86_64-unknown-linux-gnu
version=$(cargo pkgid | sed 's/.*[#@]//')
root=$PWD dist=$PWD/target/dist scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; wineserver --kill' EXIT
rm -rf "$dist"
mkdir -p "$dist"

# stage TARGET FILE NAME: builds the command, and puts it into the folder NAME with the manual.
stage() {
  use_target "$1"
  # The static C library is the same glibc, so the speed stays. The paths of this machine stay out.
  target_flags+=(-Ctarget-feature=+crt-static -Cstrip=symbols "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
  cross_cargo "$1" build --release
  mkdir "$scratch/$3"
  cp -r "target/$1/release/$2" README.md README.zh-CN.md LICENSE docs "$scratch/$3"
}

# Counts the sample and grades a program, with the command in the arguments.
try() {
  cp "$root"/fixtures/sample.{in,out} .
  "$@" < sample.in | cmp - sample.out
  "$@" check sample.in --time-limit 60 -- "${@: -1}" > /dev/null
}

name=nqueens-$version-windows-x86_64
stage $windows nqueens.exe "$name"
(cd "$scratch" && zip -q -r "$dist/$name.zip" "$name" && rm -r "$name")
unzip -q "$dist/$name.zip" -d "$scratch/解压 here"
cd "$scratch/解压 here/$name"
if x86_64-w64-mingw32-objdump -p nqueens.exe | grep 'DLL Name: lib'; then
  echo "nqueens.exe needs a DLL of MinGW, which Windows lacks" >&2
  exit 1
fi
try "${wine[@]}" ./nqueens.exe
cd "$root"

name=nqueens-$version-linux-x86_64
stage $linux nqueens "$name"
tar -C "$scratch" --owner=0 --group=0 --remove-files -czf "$dist/$name.tar.gz" "$name"
tar -C "$scratch/解压 here" -xzf "$dist/$name.tar.gz"
cd "$scratch/解压 here/$name"
if readelf --dynamic nqueens | grep NEEDED; then
  echo "nqueens is not static" >&2
  exit 1
fi
try ./nqueens
cd "$root"

echo "unpacked and tried:" "$dist"/*
