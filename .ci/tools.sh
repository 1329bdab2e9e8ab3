# shellcheck shell=bash
# What the scripts in this folder share.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/antumbra

step() {
    printf '\n==> %s\n' "$*"
    "$@"
}

# Installs the programs that are missing. Each is given as COMMAND:DEBIAN-PACKAGE.
need_debian() {
    local program missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for program in "$@"; do
        command -v "${program%%:*}" >/dev/null || missing+=("${program#*:}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    step "${apt[@]}" update
    step "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# Puts a program on PATH, from the conda-forge package of its name if it is not there.
need_conda() {
    command -v "$1" >/dev/null || use_conda "$1"
}

# Puts the programs of a conda-forge package first on PATH.
use_conda() {
    [[ -d $cache/$1/bin ]] || step micromamba create -q -y -p "$cache/$1" -c conda-forge "$1"
    export PATH="$cache/$1/bin:$PATH"
}

# Makes cargo able to check TARGET. Where rustup cannot add it, conda-forge has a compiler and a
# library that match.
need_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] && return
    local version prefix
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    prefix=$cache/rust-$version-$1
    if [[ ! -d $prefix/lib/rustlib/$1 ]]; then
        rustup target add "$1" && return
        micromamba create -q -y -p "$prefix" -c conda-forge "rust=$version" "rust-std-$1=$version"
    fi
    # Two compilers in one folder would keep rebuilding each other's macros.
    export PATH="$prefix/bin:$PATH" CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/conda"
}

# Runs clippy for TARGET, with the other arguments.
lint_for() (
    need_target "$1"
    # Called directly, because cargo looks for its subcommands among rustup's before it tries PATH.
    cargo-clippy clippy --locked --target "$@" -- -D warnings
)
