# Sourced by each script here: stop at the first failure, work from the project's folder,
# and keep everything that is installed in a scratch folder that goes at the end.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# With this set, an installed copy would import the source tree and prove nothing.
unset PYTHONPATH

oldest_python=$(sed -n 's/^requires-python = ">=\(.*\)"/\1/p' pyproject.toml)

heading() {
    printf '\n== %s\n' "$*"
}

# need_program NAME: install Debian's package of that name, unless the program is here already.
need_program() {
    if command -v "$1" >/dev/null; then
        return
    fi
    local sudo=
    if [ "$(id -u)" != 0 ]; then
        sudo=sudo
    fi
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
}

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# copy_project FOLDER: what a fresh clone would hold if the working tree were committed.
copy_project() {
    mkdir "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --ignore-failed-read --files-from - |
        tar --extract --directory "$1"
}

# readme_command PATTERN: the README's own line, so that what is checked is what a reader types.
readme_command() {
    if ! grep -m1 -- "$1" "$project/README.md"; then
        echo "No line of README.md matches $1" >&2
        return 1
    fi
}
