# shellcheck shell=sh disable=SC2154 # run.sh shares its variables with this file.
# The Go module, from the proxy's folder and from a git tag, and for each platform that it has a library for.

check_go() {
    export CGO_ENABLED=1 GOTOOLCHAIN=local GOSUMDB=off GOFLAGS=-modcacherw
    module=$(sed -n 's/^module //p' "$release/go/go.mod")

    get_module proxy "file://$release/goproxy"
    passed "go get, from the proxy"
    case $module in
    *.git/go | github.com/*/*/go) check_go_tag ;;
    *) echo "note: the git tag is not tried, since Go would have to ask the host of $module for its repository" ;;
    esac

    if [ -f "$release/go/libkryverify_linux_amd64.a" ]; then
        build_go x86_64-unknown-linux-gnu linux amd64
        (cd "$outside/go-proxy" && GOMODCACHE=$outside/go-proxy/.cache go mod vendor)
        build_go x86_64-unknown-linux-gnu linux amd64 -ldflags=-extldflags=-static
        if readelf --program-headers "$outside/example" | grep INTERP; then fail "the Go program is not static"; fi
    fi
    # Zig asks for large stacks by itself, which Alpine's compiler does not.
    build_go x86_64-unknown-linux-musl linux amd64 -ldflags=-extldflags=-Wl,-z,stack-size=1
    build_go aarch64-unknown-linux-musl linux arm64
    build_go x86_64-pc-windows-gnu windows amd64
    stub_apple_library libresolv.tbd /usr/lib/libresolv.9.dylib
    stub_apple_library CoreFoundation.framework/CoreFoundation.tbd /System/Library/Frameworks/CoreFoundation.framework/CoreFoundation
    # Without -w, Go would call Apple's dsymutil.
    build_go aarch64-apple-darwin darwin arm64 "-ldflags=-w -extldflags '-L$outside/sdk -F$outside/sdk'"
}

# Usage: stub_apple_library FILE INSTALL_NAME
# Go itself links two libraries of Apple's SDK that Zig lacks. These programs call neither, so empty ones serve.
stub_apple_library() {
    mkdir -p "$(dirname "$outside/sdk/$1")"
    printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [ arm64-macos ]' "install-name: '$2'" ... >"$outside/sdk/$1"
}

# Git is told that the module's repository is here, and may use no network.
check_go_tag() (
    git init --quiet "$outside/repository.git" && cd "$outside/repository.git" || exit
    git config user.name Test && git config user.email test@example.com
    "$checkout/make/release/tag-tree.sh" "$release/go" "go/v$version" go

    repository=${module%/go}
    export GIT_CONFIG_GLOBAL="$outside/gitconfig"
    git config --global protocol.allow never
    git config --global protocol.file.allow always
    git config --global "url.file://$outside/repository.insteadOf" "https://${repository%.git}"
    get_module git direct
    # Equal hashes show that both give the same files.
    cmp "$outside/go-git/go.sum" "$outside/go-proxy/go.sum"
    passed "go get, from a git tag"
)

# Usage: get_module NAME GOPROXY
get_module() (
    mkdir "$outside/go-$1" && cd "$outside/go-$1" || exit
    mkdir example && cp "$checkout/examples/go/main.go" example && cp -R "$tests/signed" .
    sed -i "s|\"kryverify\"|\"$module\"|" ./*/main.go
    printf 'module consumer\n\ngo 1.24\n' >go.mod
    GOMODCACHE=$PWD/.cache GOPROXY=$2 go get "$module@v$version" 2>log || fail "$(cat log)"
)

# Usage: build_go TARGET GOOS GOARCH [FLAG]
# shellcheck disable=SC2086 # The runner is a list of words.
build_go() {
    [ -f "$release/go/libkryverify_$2_$3.a" ] || return 0
    use_machine "$1"
    GOMODCACHE=$outside/go-proxy/.cache GOPROXY=off GOOS=$2 GOARCH=$3 CC=$cc \
        go build -C "$outside/go-proxy" ${4:+"$4"} -o "$outside/" ./example ./signed
    [ -n "$runner" ] || { passed "Go, $1: it links" && return; }
    says 0 ^VALID $runner "$outside/example$exe" "$records/savings.anchor.json" <"$records/savings.json"
    sed 's/cache_hit/cache_hat/' "$records/savings.json" | says 1 ' INVALID: ' $runner "$outside/example$exe"
    says 0 ^VALID $runner "$outside/signed$exe" "$records"
    passed "Go, $1${4:+, $4}: it runs"
}
