# Shared by the entry scripts, which source it. It moves to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PYTHONDONTWRITEBYTECODE=1

# What the examples with a window need, and what runs them where there is no display.
canvas_packages=(pkg-config libsdl2-dev libstb-dev)
scene_packages=("${canvas_packages[@]}" g++ libepoxy-dev libcglm-dev libassimp-dev libbullet-dev libjansson-dev)
display_packages=(xvfb xauth libgl1-mesa-dri)

step() {
    printf '\n== %s\n' "$1"
}

# For scripts that run the generator hundreds of times. The benchmark times it as it runs by default.
cache_the_generator() {
    export MORTISE_CACHE=$PWD/build/generator-cache
}

have() {
    command -v "$1" >/dev/null
}

# find_python MODULE...: prints the first Python 3.9 or later that has all these modules.
find_python() {
    local python modules
    modules=$(printf ', %s' "$@")
    for python in python3 /usr/bin/python3 python; do
        if "$python" -c "import sys$modules; sys.exit(sys.version_info < (3, 9))" 2>/dev/null; then
            command -v "$python"
            return
        fi
    done
    return 1
}

# Whether this machine has what a Debian package provides, from wherever it came.
provided() {
    case $1 in
    gcc) have cc ;;
    g++) have c++ ;;
    libc6-dev) echo '#include <stdio.h>' | cc -E - >/dev/null 2>&1 ;;
    gcc-mingw-w64-x86-64) have x86_64-w64-mingw32-gcc ;;
    gcc-*-linux-gnu) have "${1#gcc-}-gcc" ;;
    libc6-dev-arm64-cross) [ -e /usr/aarch64-linux-gnu/lib/libc.a ] ;;
    libc6-dev-powerpc-cross) [ -e /usr/powerpc-linux-gnu/lib/libc.a ] ;;
    qemu-user) have qemu-aarch64 && have qemu-ppc ;;
    emscripten) have emcc ;;
    nodejs) have node ;;
    ninja-build) have ninja ;;
    check) pkg-config --exists check 2>/dev/null ;;
    lib*-dev) pkg-config --exists "${1:3:${#1}-7}" 2>/dev/null ;; # libNAME-dev holds NAME.pc.
    xvfb) have Xvfb ;;
    libgl1-mesa-dri) printf '%s\n' /usr/lib*/dri/* /usr/lib/*/dri/* | grep swrast >/dev/null ;;
    assimp-testmodels) [ -d /usr/share/assimp/models ] ;;
    python3-jinja2) find_python jinja2 >/dev/null ;;
    python3-pytest) find_python jinja2 pytest >/dev/null ;;
    python3-coverage) find_python jinja2 pytest coverage >/dev/null ;;
    *) have "$1" ;;
    esac
}

all_provided() {
    local package
    for package; do
        provided "$package" || return
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

# need_packages PACKAGE...: installs the build tools and these Debian packages, where they are missing.
# If it cannot, it prints the command and ends the script.
need_packages() {
    local package missing=()
    for package in gcc libc6-dev meson ninja-build python3-jinja2 "$@"; do
        provided "$package" || missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] && return
    # Debian's pytest runs under Debian's Python, which then needs a Jinja2 of its own.
    [[ ${missing[*]} == *python3-pytest* && ${missing[*]} != *python3-jinja2* ]] && missing+=(python3-jinja2)

    if have apt-get; then
        echo "Installing ${missing[*]}" >&2
        as_root apt-get update -qq >&2 || true # One unreachable source need not stop the install.
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "${missing[@]}" >&2 && return
    fi
    echo "Some tools are missing. On Debian or Ubuntu, this installs them:" >&2
    echo "    sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
    exit 1
}

# need_conda NAME PACKAGE...: installs packages from conda-forge in .tools/NAME, unless they are there.
need_conda() {
    local prefix=$PWD/.tools/$1
    shift
    [ "$(cat "$prefix/.packages" 2>/dev/null)" = "$*" ] && return
    if ! have micromamba; then
        echo "micromamba is needed to install $* from conda-forge, and is not on PATH." >&2
        return 1
    fi
    echo "Installing $* in $prefix" >&2
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2 || return
    echo "$*" >"$prefix/.packages"
}

# need_npm NAME PACKAGE...: installs packages from npm in .tools/NAME, unless they are there.
need_npm() {
    local prefix=$PWD/.tools/$1
    shift
    need_packages nodejs
    [ "$(cat "$prefix/.packages" 2>/dev/null)" = "$*" ] && return
    need_packages npm
    echo "Installing $* in $prefix" >&2
    mkdir -p "$prefix"
    npm install --prefix "$prefix" --no-save --no-package-lock --ignore-scripts --no-audit --no-fund "$@" >&2 || return
    echo "$*" >"$prefix/.packages"
}

# Prints the folder that holds EnTT's headers, or nothing if Meson is to look for an installed copy.
entt_include() {
    if ! pkg-config --exists entt && need_conda entt entt=3.16; then
        echo "$PWD/.tools/entt/include"
    fi
}

# build FOLDER [MESON OPTION]...: configures the folder if it is new or its options changed, and builds it.
# If only_target is set, it builds only that.
build() {
    local folder=$1 log
    shift
    local settings="$PWD $* ${CC-} ${CXX-} ${PKG_CONFIG_PATH-}"
    if [ "$(cat "$folder/.settings" 2>/dev/null)" != "$settings" ]; then
        rm -rf "$folder"
        if ! log=$(meson setup "$folder" "$@" 2>&1); then
            echo "$log" >&2
            exit 1
        fi
        echo "$settings" >"$folder/.settings"
    fi
    ninja -C "$folder" ${only_target:+"$only_target"} >&2
}
