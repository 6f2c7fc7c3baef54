# Finds Godot 4, or unpacks Debian unstable's under build/. Nothing of unstable is installed.

godot_home=$PWD/build/tools/godot

# Downloads the package and all that it needs. apt has lists and a state of its own here, so it changes nothing outside.
download_godot() (
    mkdir -p "$godot_home/apt/lists/partial" "$godot_home/apt/archives/partial" "$godot_home/apt/none"
    cd "$godot_home/apt" || exit
    : >status
    own_apt() {
        apt-get -qq -o Dir::Etc::SourceList="$PWD/list" -o Dir::Etc::SourceParts="$PWD/none" -o Dir::Cache="$PWD" \
            -o Dir::State::Lists="$PWD/lists" -o Dir::State::status="$PWD/status" -o Acquire::Languages=none \
            -o APT::Sandbox::User="$(id -un)" "$@" >/dev/null
    }
    # shellcheck disable=SC2016  # apt fills that in
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || exit
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" >list
    own_apt update --error-on=any && own_apt install --download-only --no-install-recommends -y godot "$@"
)

# It needs a newer C library than the system's, so it starts through the loader that came with it.
unpack_godot() {
    root=$godot_home/root
    for package in "$godot_home"/apt/archives/*.deb; do dpkg-deb -x "$package" "$root" || return; done
    rm -r "$godot_home/apt"
    cat >"$godot_home/godot" <<'END'
#!/bin/sh
root=$(dirname "$0")/root
libs=$root/usr/lib/x86_64-linux-gnu
exec "$libs/ld-linux-x86-64.so.2" --library-path "$libs:$libs/pulseaudio" "$root/usr/bin/godot" "$@"
END
    chmod +x "$godot_home/godot"
}

# Sets $godot. If there is none to be had, it fails and puts the reason in $no_godot.
# shellcheck disable=SC2034  # the caller reads them
find_godot() {
    godot=${GODOT:-$(command -v godot || echo "$godot_home/godot")}
    case $godot in [!/]*/*) godot=$called_from/$godot ;; esac
    [ ! -x "$(command -v "$godot")" ] || return 0
    [ -z "${GODOT:-}" ] || fail "GODOT is '$GODOT', which is not a program"
    no_godot="there is no \$GODOT or godot on the path, and"
    if ! present apt-get || [ "$(uname -m)" != x86_64 ]; then
        no_godot="$no_godot only x86-64 Debian can fetch one"
        return 1
    fi
    echo "./dev: fetching Godot from Debian unstable into build/tools/godot"
    no_godot="$no_godot Debian unstable's package could not be fetched"
    download_godot godot-template-release libgl1 libglx-mesa0 && unpack_godot
}
