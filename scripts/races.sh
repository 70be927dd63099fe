# shellcheck shell=bash
# Runs the tests of threads under the thread sanitizer. docs/contributing.md describes it.

# The solvers' tests that run the CPU back end on several threads.
declare -r solver_race_filter='*Backend*:*Cpu*:*Thread*:*Parallel*:InFlight.*'

# run_race_tests BACKEND PROGRAM FILTER [ARGS]
run_race_tests() {
    WILDFIRE_BACKEND=$1 WILDFIRE_VALIDATION=0 TSAN_OPTIONS=halt_on_error=1 \
        "$root/build/races/tests/$2" "--gtest_filter=$3" "${@:4}"
}

# find_races [ARGS]: ARGS go to each test program.
find_races() {
    need_test_tools
    step install_llvm
    step configure_with_clang races
    step build_preset races {cpu,threads,fire,sand,water}_tests

    run_race_tests cpu cpu/cpu_tests '*' "$@"
    run_race_tests cpu gpu/threads_tests '*' "$@"
    run_race_tests vulkan gpu/threads_tests 'Queueing.*:OneDevice.*' "$@"
    local solver
    for solver in fire sand water; do
        run_race_tests cpu "$solver/${solver}_tests" "$solver_race_filter" "$@"
    done
}
