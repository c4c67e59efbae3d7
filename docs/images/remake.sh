#!/bin/sh
# Remakes the pictures in this folder. It needs `make test`, `make page`, Chromium and ImageMagick.
set -eu
images=$(cd "$(dirname "$0")" && pwd)
carom=${CAROM:-$images/../../build/carom}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# keep NAME [OPTION...]: puts a picture in this folder, in as few bytes as will do.
keep() {
    name=$1
    shift
    convert "$work/$name.png" -strip -alpha off "$@" -quality 95 "$images/$name.png"
}

# stage NAME WIDTH OPTION...: a game's stage with its frame, cut from the middle of a wide picture.
stage() {
    name=$1 width=$2
    shift 2
    "$carom" play "$name" --autopilot --size 2000x720 --picture "$work/$name.png" "$@" |
        grep -v 'game over' # which would hide the stage, so stop here
    convert "$work/$name.png" -gravity center -crop "${width}x694+0+0" +repage \
        \( +clone -evaluate set 0 -fill white -draw "roundrectangle 0,0 $((width - 1)),693 14,14" \) \
        -alpha off -compose CopyOpacity -composite -compose Over -background '#0b0e1a' -flatten \
        -bordercolor '#0b0e1a' -border 9x9 "$work/$name.png"
}

stage pinball 320 --seed 1 --steps 3700
stage pool 1044 --seed 1 --steps 1898
stage fruit 488 --seed 2 --steps 3600
stage bubbles 920 --seed 1 --steps 800
stage classic 524 --seed 1 --steps 640 --overlay path
convert \( "$work/pool.png" "$work/fruit.png" +append \) \
    \( "$work/pinball.png" "$work/bubbles.png" "$work/classic.png" +append \) \
    -resize 1340x -append -bordercolor '#0b0e1a' -border 9x9 "$work/games.png"
keep games

"$carom" play --steps 240 --size 1024x576 --picture "$work/menu.png"
keep menu
"$carom" play billiards --steps 50 --overlay velocities --overlay normals --overlay path \
    --size 1024x576 --picture "$work/viewer.png"
keep viewer
(cd "$images/../.." && node docs/images/playground.js "$work/playground.png")
keep playground
# shellcheck disable=SC2016
xvfb-run -a -s '-screen 0 1024x768x24' sh -c '"$1" >/dev/null & sleep 1
    xdotool mousemove 250 150 click 1 sleep 10 mousemove 590 160 sleep 0.5
    import -window Pegs "$2"; kill $!; wait' - "$(dirname "$carom")/examples/example_first_game" \
    "$work/first-game.png"
keep first-game +dither -colors 256
"$carom" run "$images/../../examples/marble-run.svg" --steps 620 --picture "$work/marble-run.png" \
    >/dev/null
keep marble-run -resize 900x
# shellcheck disable=SC2046
"$carom" shape --planar $(seq 19) --picture "$work/cluster.png" >/dev/null
keep cluster -resize 800x +dither -colors 256
"$carom" sweep galton --seeds 1..200 --until empty --out "$work/bins.csv" --per 500 --show 'bin*' \
    --picture "$work/sweep.png"
keep sweep -resize 900x +dither -colors 256

# The plots of experiments.md, by that page's own commands.
carom() { "$carom" "$@"; }
(cd "$work" && eval "$(grep -A1 --no-group-separator '^carom sweep' "$images/../experiments.md")")
for name in discs cooling dew brownian jam; do
    keep "$name" -resize 800x +dither -colors 128
done
