#!/usr/bin/env bash
# Makes a Wine prefix and a Windows Python in a folder, and installs this checkout there.
# Usage, from the checkout: tests/windows/set-up.sh FOLDER PYTHON_VERSION
set -euo pipefail

for program in wine wineserver micromamba ld; do
    if ! command -v "$program" >/dev/null; then
        echo "error: the Windows tests need $program on PATH" >&2
        exit 1
    fi
done

mkdir -p "$1"
folder=$(realpath "$1")
version=$2
export WINEPREFIX=$folder/wine WINEDEBUG=-all
trap "wineserver --kill || true" EXIT # Only the programs of this prefix.
pip=(.venv/bin/pip --quiet)

# Under Wine, Python starts only if its streams are pipes or a terminal. Nothing waits for this
# pipe to close, since Wine's own services may keep it open.
through_pipes() {
    true | "$@" > >(cat) 2>&1
}

# pip runs from its wheel, and uninstalls nothing, since Wine 8 lacks the call that a newer Python
# copies files with.
install_on_windows() {
    through_pipes wine "$folder/python/python.exe" "$(echo "$folder"/wheels/pip-*.whl)/pip" \
        --quiet --isolated --disable-pip-version-check install --no-warn-script-location \
        --no-index --find-links "$folder/wheels" soapwort
}

build() {
    "${pip[@]}" wheel --no-deps --wheel-dir "$folder/wheels" "$@"
}

if [ pyproject.toml -nt "$folder/ready" ] || [ "$0" -nt "$folder/ready" ]; then
    rm -rf "$folder/python" "$folder/wheels"
    micromamba create --yes --quiet --root-prefix "$folder/mamba" --prefix "$folder/python" \
        --platform win-64 --channel conda-forge "python=$version"
    # micromamba puts pip where Linux has it, in a folder that Windows would take for Lib.
    rm -rf "$folder/python/lib"
    # Spyne has no wheel, and pip downloads nothing else for another platform.
    build . "$(.venv/bin/pip freeze | grep ^spyne=)"
    # This pip judges markers as Linux, so it must be told what only the other Python needs.
    "${pip[@]}" download --platform win_amd64 --python-version "$version" --only-binary :all: \
        --find-links "$folder/wheels" --dest "$folder/wheels" \
        "$folder"/wheels/soapwort-*.whl pip colorama tzdata legacy-cgi
    through_pipes wine winecfg -v win10
    # Rust's libraries, such as wasmtime, need a function of Windows 10 that Wine 8 lacks. This
    # DLL has no code: it forwards to an older function that gives random bytes in the same way.
    echo "EXPORTS ProcessPrng = advapi32.SystemFunction036" >"$folder/forward.def"
    ld -m i386pep --shared --entry 0 -o "$folder/python/bcryptprimitives.dll" "$folder/forward.def"
    # From 3.12 on, Python asks WMI for the platform if it can, and Wine 8 crashes.
    rm -f "$folder/python/DLLs/_wmi.pyd"
    touch "$folder/ready"
fi

rm -rf "$folder"/wheels/soapwort-* "$folder"/python/Lib/site-packages/soapwort*
build .
install_on_windows
