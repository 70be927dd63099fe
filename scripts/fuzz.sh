# shellcheck shell=bash
# Builds and runs the fuzzer of tests/fuzz. docs/contributing.md describes it.

fuzz_dir=$root/build/fuzz

# Each target, with the sources whose words make its dictionary.
declare -rA fuzz_sources=(
    [json]='src/formats src/fire/io/*.cpp src/forest/io src/sand/io'
    [toml]='src/scene src/fire/io/material*.cpp src/consequences/io src/fire/model src/consequences/settings.* src/world/*.?pp'
    [sand]='src/sand/io src/sand/materials'
    [timber]='src/consequences/io/timberborn'
    [raster]='src/formats/rasters'
    [vox]='src/fire/io/vox src/fire/io/gltf'
    [ply]='src/forest/io'
    [scn]='src/water/io'
    [command]='apps/cli'
    [save]='src/runtime src/snapshot src/fire/save'
    [resume]='src/runtime src/snapshot src/fire/save'
)

print_fuzz_dictionary() {
    printf '"%s"\n' -1 0.5 1e30 1e-30 1e308 nan 65536 2147483647 4294967296 '\xff\xff\xff\xff\x0f'
    # shellcheck disable=SC2086 # The list is split and expanded.
    (cd "$root" && grep -rhoE '"[-_.:#A-Za-z0-9]{2,32}[" ]' ${fuzz_sources[$1]}) | sed 's/ $/"/' | sort -u
}

# run_fuzzer TARGET CORPUS [OPTION...]: the options are libFuzzer's.
run_fuzzer() {
    local -r target=$1 corpus=$2
    shift 2
    local -a seeds=("$root/tests/fuzz/seeds/$target")
    local longest=4096 leaks=1
    [[ $target != resume ]] || leaks=0 # Lavapipe has leaks of its own.
    if [[ $target == save || $target == resume ]]; then
        seeds=("$root/tests/fuzz/seeds/save" "$root"/tests/*/version1)
        longest=32768
    fi
    mkdir -p "$corpus" "$fuzz_dir/findings"
    print_fuzz_dictionary "$target" >"$corpus.dict"
    WILDFIRE_FUZZ_TARGET=$target WILDFIRE_VALIDATION='' \
        ASAN_OPTIONS=detect_leaks=$leaks UBSAN_OPTIONS=print_stacktrace=1 \
        "$fuzz_dir/wildfire_fuzz" -dict="$corpus.dict" -max_len=$longest -len_control=100 \
        -timeout=20 -malloc_limit_mb=500 \
        -artifact_prefix="$fuzz_dir/findings/$target-" "$@" "$corpus" "${seeds[@]}"
}

# build_fuzzer PRESET
build_fuzzer() {
    fuzz_dir=$root/build/$1
    need_build_tools
    step install_llvm
    step configure_with_clang "$1"
    step build_preset "$1" wildfire_fuzz
}

# From the seeds alone and with a fixed random seed, so that a failure can be repeated.
fuzz_briefly() {
    local -r target=$1 corpus=$fuzz_dir/corpus/$1 log=$fuzz_dir/$1.log
    local runs=1000
    [[ $target != resume ]] || runs=100 # Each starts a solver.
    rm -rf "$corpus"
    mkdir -p "$corpus"
    if ! run_fuzzer "$target" "$corpus" -seed=1 -runs=$runs >"$log" 2>&1; then
        tail -n 80 "$log" >&2
        die "the fuzzer found a fault in $target; its input is in $fuzz_dir/findings"
    fi
    say "$target: $(tail -n 1 "$log")"
}

# fuzz [TARGET [OPTION...]]
fuzz() {
    local target
    if (($# == 0)); then
        build_fuzzer fuzz-brief
        for target in "${!fuzz_sources[@]}"; do
            fuzz_briefly "$target"
        done
        return
    fi
    target=$1
    shift
    [[ -v fuzz_sources[$target] ]] || die "there is no target \"$target\"; try ${!fuzz_sources[*]}"
    build_fuzzer fuzz
    run_fuzzer "$target" "$fuzz_dir/corpus/$target" -max_total_time=600 \
        -entropic_scale_per_exec_time=1 "$@"
}
