#!/usr/bin/env bash
# Remakes the picture and film of lakeside, and the pictures of the forest and of water, in docs/media.
# docs/contributing.md describes it.
#
#   scripts/make_media.sh                both steps, by way of out/media
#   scripts/make_media.sh draw DIRECTORY    draws the frames; best on a GPU, and needs no ffmpeg
#   scripts/make_media.sh encode DIRECTORY  compresses them; needs ffmpeg and no GPU
#   scripts/make_media.sh sand           the picture of four sand scenarios, alone
#   scripts/make_media.sh house          the film of house-fire, alone
#   scripts/make_media.sh flood          the pictures of flood and dam-break, alone
#
# WILDFIRE names a program that is already built, and QUALITY overrides "best".
set -euo pipefail

root=$(dirname -- "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")")
readonly root
readonly media=$root/docs/media
declare -ri max_bytes=3000000
readonly quality=${QUALITY:-best}
declare -ra view=(--sun "300,4" --quality "$quality")
declare -ra water_moments=("lake:100:140,12,1.1" "river:330:140,17,1.2" "storm:300:125,9,1.4"
    "island:300:150,13,1.2" "explosion:54:140,14,1.2" "pond:100:180,90")

run() {
    if [[ -n ${WILDFIRE:-} ]]; then
        "$WILDFIRE" run "$@"
    else
        "$root/dev" run "$@"
    fi
}

draw() {
    local -r directory=$1
    mkdir -p "$directory"
    rm -f "$directory"/frames/frame-*.png
    run --scenario lakeside --ticks 540 "${view[@]}" --camera 160,6,1.3 --resolution 1920x1080 \
        --image "$directory/still.png"
    run --scenario lakeside --ticks 1440 "${view[@]}" --camera 184,7,1.2 --resolution 768x432 \
        --frames "$directory/frames" --frame-every 8
    run --scenario forest-large --seconds 45 --sun 290,5 --quality "$quality" --camera 160,9,1.2 \
        --resolution 1600x900 --image "$directory/forest.png"

    local moment name ticks camera
    for moment in "${water_moments[@]}"; do
        IFS=: read -r name ticks camera <<<"$moment"
        run --scenario "$name" --ticks "$ticks" --camera "$camera" --quality "$quality" \
            --resolution 640x360 --image "$directory/$name.png"
    done
}

encode() {
    local -r directory=$1
    ffmpeg -v error -y -i "$directory/still.png" -pix_fmt yuvj444p -q:v 4 "$directory/lakeside.jpg"
    # It starts once the wood is alight. As a GIF it would be five times as large.
    ffmpeg -v error -y -framerate 20 -start_number 60 -i "$directory/frames/frame-%05d.png" \
        -vf scale=640:-1 -codec:v libwebp -quality 56 -loop 0 "$directory/lakeside.webp"

    local -i bytes
    bytes=$(cat "$directory"/lakeside.{jpg,webp} | wc -c)
    if ((bytes >= max_bytes)); then
        echo "make_media: the picture and the film have $bytes bytes, and must have under $max_bytes" >&2
        exit 1
    fi
    mkdir -p "$media"
    mv "$directory"/lakeside.{jpg,webp} "$media"
    echo "$bytes bytes in $media"

    ffmpeg -v error -y -i "$directory/forest.png" -pix_fmt yuvj444p -q:v 4 "$media/forest.jpg"

    local -a inputs=()
    local moment
    for moment in "${water_moments[@]}"; do
        inputs+=(-i "$directory/${moment%%:*}.png")
    done
    ffmpeg -v error -y "${inputs[@]}" -filter_complex 'xstack=grid=2x3' -pix_fmt yuvj444p -q:v 5 "$media/water.jpg"
}

draw_sand() {
    local -r directory=$1
    local -a inputs=()
    local moment
    mkdir -p "$directory"
    for moment in volcano:1100 powder-keg:800 hourglasses:1500 garden:1500; do
        run --scenario "${moment%:*}" --ticks "${moment#*:}" --resolution 480x270 --image "$directory/${moment%:*}.png"
        inputs+=(-i "$directory/${moment%:*}.png")
    done
    ffmpeg -v error -y "${inputs[@]}" -filter_complex 'xstack=inputs=4:layout=0_0|w0_0|0_h0|w0_h0' \
        -pix_fmt yuvj444p -q:v 2 "$media/sand.jpg"

    inputs=()
    for moment in boiler:2500 boiler:2500:temperature fountain:2500 demolition:760; do
        local name ticks overlay
        IFS=: read -r name ticks overlay <<<"$moment"
        run --scenario "$name" --ticks "$ticks" ${overlay:+--overlay "$overlay"} --resolution 480x270 \
            --image "$directory/$name$overlay.png"
        inputs+=(-i "$directory/$name$overlay.png")
    done
    ffmpeg -v error -y "${inputs[@]}" -filter_complex 'xstack=grid=2x2' -pix_fmt yuvj444p -q:v 2 \
        "$media/sand-physics.jpg"
}

draw_house() {
    local -r directory=$1/house
    mkdir -p "$directory"
    rm -f "$directory"/frame-*.png
    run --scenario house-fire --sun 270,9 --quality "$quality" --resolution 640x360 \
        --frames "$directory" --frame-every 6
    # It starts just before the door opens.
    ffmpeg -v error -y -framerate 12 -start_number 10 -i "$directory/frame-%05d.png" \
        -codec:v libwebp -quality 56 -loop 0 "$media/house-fire.webp"
}

draw_flood() {
    local -r directory=$1/flood
    local -a inputs=()
    local seconds
    mkdir -p "$directory"
    for seconds in 13 20 25 75; do
        run --scenario flood --seconds "$seconds" --quality "$quality" --resolution 640x400 \
            --image "$directory/$seconds.png"
        inputs+=(-i "$directory/$seconds.png")
    done
    ffmpeg -v error -y "${inputs[@]}" -filter_complex 'xstack=grid=2x2' -q:v 4 "$media/flood.jpg"
    run --scenario dam-break --seconds 13 --camera 140,34,1.3 --quality "$quality" --resolution 1100x560 \
        --image "$directory/dam-break.png"
    ffmpeg -v error -y -i "$directory/dam-break.png" -q:v 4 "$media/dam-break.jpg"
}

case $#:${1:-} in
0:)
    draw "$root/out/media"
    encode "$root/out/media"
    ;;
1:sand) draw_sand "$root/out/media" ;;
1:house) draw_house "$root/out/media" ;;
1:flood) draw_flood "$root/out/media" ;;
2:draw) draw "$2" ;;
2:encode) encode "$2" ;;
*)
    echo "Usage: scripts/make_media.sh [draw DIRECTORY | encode DIRECTORY | sand | house | flood]" >&2
    exit 2
    ;;
esac
