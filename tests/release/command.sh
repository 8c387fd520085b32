# shellcheck shell=sh disable=SC2154 # run.sh shares its variables with this file.
# The command in `prefix`, for `target`.

check_command() {
    program=$prefix/bin/kryverify$exe
    case $target in
    *-linux-*) if readelf --program-headers "$program" | grep INTERP; then fail "$program is not static"; fi ;;
    *-apple-*) llvm-objdump --macho --dylibs-used "$program" | sed 1d | grep -v /usr/lib/libSystem && fail "$program needs more than libSystem" ;;
    esac
    [ -n "$runner" ] || return 0

    # The manual's examples, some of which go on in the next line.
    sed -n ':join; /\\$/ { N; s/\\\n//; b join; }; s/^\$ kryverify //p' README.md docs/*.md |
        while read -r example; do agrees "\$command $example" </dev/null; done
    # This takes the most stack.
    agrees "cd '$records' && \$command attestation savings.json --signature savings.sig.json --signer signer.pub"
    check_standard_input
    check_packet_directory
    check_lost_output
    passed "$target: the command"
}

# Usage: agrees SCRIPT. With either `$command`, the script must print the same and end with the same status.
agrees() {
    command=$reference sh -c "$1; echo status \$?" >"$outside/expected" 2>/dev/null
    command="$runner $program" sh -c "$1; echo status \$?" >"$outside/said" 2>/dev/null
    diff "$outside/expected" "$outside/said" || fail "$target: the command differs on: $1"
}

# Usage: says STATUS TEXT COMMAND...
says() {
    expected=$1 text=$2 status=0
    shift 2
    "$@" >"$outside/said" 2>&1 || status=$?
    if [ "$status" != "$expected" ] || ! grep -q "$text" "$outside/said"; then
        fail "$target: $* ended with $status: $(cat "$outside/said")"
    fi
}

check_standard_input() {
    agrees "\$command attestation - <'$records/savings.json'"
    agrees "sed 's/\$/\r/' '$records/savings.json' | \$command attestation --json -"
    # In Windows' text mode, this byte would end the input.
    agrees "{ cat '$records/savings.json' && printf '\032junk'; } | \$command attestation -"
    # The members are in another order, so a copy of the input is read a second time.
    python3 -c 'import json, sys; print(json.dumps(dict(reversed(json.load(sys.stdin).items()))))' \
        <"$records/savings.json" >"$outside/reversed.json"
    agrees "cat '$outside/reversed.json' | \$command attestation -"
    agrees "yes \$(cat '$records/pdr.txt') | head -n 500 | \$command pdr --lines --key \$(cat '$records/notary.key') -"
}

# shellcheck disable=SC2086 # The runner is a list of words.
check_packet_directory() {
    packet="$outside/pâquet 包"
    rm -rf "$packet" && cp -R "$records/packet" "$packet"
    says 0 'VERDICT: VALID' $runner "$program" packet "$packet/artifact.json"
    if [ "$runner" = wine ]; then
        says 0 'VERDICT: VALID' wine "$program" packet "Z:$(echo "$packet/" | sed 's|/|\\|g')"
        (cd "$outside" && says 0 'VERDICT: VALID' wine "$program" packet '.\pâquet 包\artifact.json')
    fi
    echo >>"$packet/usage_log.jsonl"
    says 1 'VERDICT: INVALID' $runner "$program" packet "$packet"
    cp "$records/packet/usage_log.jsonl" "$packet" && mkdir "$packet/notes" && echo private >"$packet/notes/extra.txt"
    agrees "cd '$packet' && \$command packet --json ."
    says 2 NOT_CHECKED $runner "$program" packet "$outside/missing"
}

# A verdict that nobody can have read must not end with status 0.
check_lost_output() {
    agrees "yes \$(cat '$records/pdr.txt') | head -n 20000 | { \$command pdr --lines --json --key \$(cat '$records/notary.key') -; echo \$? >'$outside/status'; } | true; cat '$outside/status'"
    if [ "$runner" = wine ]; then
        $cc -s "$tests/without_output.c" -o "$outside/without-output.exe"
        says 2 'output is closed' wine "$outside/without-output.exe" "Z:$program attestation Z:$records/savings.json"
    elif [ "$runner" = env ]; then
        says 2 'output is closed' sh -c "'$program' attestation '$records/savings.json' >&-"
    fi
}
