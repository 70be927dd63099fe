# shellcheck shell=bash
# Runs Minetest Game with the mod, on loopback.

# play_luanti [--server] [OPTION...]; the options are minetest's.
play_luanti() {
    local -r directory=$root/out/luanti
    need_build_tools
    need "${luanti_packages[@]}"
    step configure OFF
    step compile luanti_mod

    mkdir -p "$directory/world/worldmods"
    ln -sfn "$build_dir/luanti/wildfire" "$directory/world/worldmods/wildfire"
    [[ -f $directory/minetest.conf ]] || cp "$root/integrations/luanti/minetest.conf" "$directory"
    if [[ -z ${DISPLAY:-} && " $* " != *' --server '* ]]; then
        say "there is no display, so only the server starts; join it as \"player\""
        set -- --server "$@"
    fi
    say "the world and its settings are in $directory"
    PATH=$PATH:/usr/games:$prefix/usr/games exec minetest --go --gameid minetest --world "$directory/world" \
        --config "$directory/minetest.conf" --logfile "$directory/debug.txt" "$@"
}
