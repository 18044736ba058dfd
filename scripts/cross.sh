# Sourced from the project's root by the scripts that build for another system.
# shellcheck shell=bash

cross=$PWD/target/cross
windows=x86_64-pc-windows-gnu
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc

# need COMMAND:PACKAGE...
need() {
  local pair
  for pair; do
    command -v "${pair%:*}" > /dev/null || {
      echo "${pair%:*} is missing; on Debian, install the package ${pair#*:}" >&2
      exit 1
    }
  done
}

# Makes the standard library available for a target. It sets `target_flags`, which rustc then needs.
use_target() {
  local target=$1 version sysroot
  version=$(rustc --version | cut -d ' ' -f 2)
  sysroot=$cross/rust-$version
  target_flags=()
  [[ -d $(rustc --print target-libdir --target "$target") ]] && return
  if [[ ! -d $sysroot/lib/rustlib/$target ]]; then
    timeout 120 rustup target add "$target" && return
    command -v micromamba > /dev/null || {
      echo "rustup could not add $target; with micromamba installed, it is built from conda-forge's rust-src" >&2
      exit 1
    }
    build_std "$target" "$version" "$sysroot"
  fi
  target_flags=(--sysroot "$sysroot")
}

# Builds the standard library once, so that every profile and a plain rustc can share it.
build_std() {
  local target=$1 version=$2 sysroot=$3 source=$3/lib/rustlib/src/rust/library work object
  [[ -d $source ]] || micromamba create -q -y -p "$sysroot" -c conda-forge --no-deps "rust-src=$version"
  work=$(mktemp -d)
  mkdir -p "$work/src" "$work/built/lib"
  printf '[package]\nname = "empty"\nedition = "2024"\n' > "$work/Cargo.toml"
  touch "$work/src/lib.rs"
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source \
    RUSTFLAGS="-Cembed-bitcode=yes -Zforce-unstable-if-unmarked --remap-path-prefix=$source=library" \
    cargo build -q --release --manifest-path "$work/Cargo.toml" --target-dir "$work/target" --target "$target" \
    -Zbuild-std=std,panic_abort,test
  rm "$work/target/$target"/release/deps/libempty*
  cp "$work/target/$target"/release/deps/*.{rlib,rmeta} "$work/built/lib"
  if [[ $target == "$windows" ]]; then
    for object in rsbegin rsend; do
      RUSTC_BOOTSTRAP=1 rustc -O -A warnings --target "$target" --emit obj -o "$work/built/lib/$object.o" \
        "$source/rtstartup/$object.rs"
    done
  fi
  mv "$work/built" "$sysroot/lib/rustlib/$target"
  rm -rf "$work"
}

# cross_cargo TARGET SUBCOMMAND ARGUMENT...: after use_target.
cross_cargo() {
  local target=$1 subcommand=$2
  shift 2
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${target_flags[*]}") \
  CARGO_ENCODED_RUSTDOCFLAGS=$(IFS=$'\x1f' && echo "${target_flags[*]}") \
    cargo "$subcommand" --locked --target "$target" "$@"
}

# Sets up a Wine of our own under target/, which leaves the user's alone. It sets `wine`, the command to start it.
use_wine() {
  need wine:wine x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64
  # The overrides keep Wine from offering to download .NET and a browser, and from opening its debugger on a crash.
  export WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
  unset DISPLAY WAYLAND_DISPLAY
  # With random addresses, the heap of Debian's Wine now and then lands on a page that Windows needs, and a
  # process fails to start.
  wine=(wine)
  setarch -R true 2> /dev/null && wine=(setarch -R wine)
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  mkdir -p "$WINEPREFIX"
  # A server that stays saves its start-up for each test, and holds none of their pipes open.
  wineserver --persistent > /dev/null 2>&1 || true
  trap 'wineserver --kill' EXIT
  "${wine[@]}" wineboot > /dev/null 2>&1 < /dev/null
  [[ -f $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" tests/cross/bcryptprimitives.c
}
