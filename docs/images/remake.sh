#!/bin/sh
# Remakes the pictures in this folder. It needs a build, and ImageMagick.
set -eu
images=$(cd "$(dirname "$0")" && pwd)
carom=${CAROM:-$images/../../build/carom}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# shrink FROM TO: 255 colors make a file a third of the size.
shrink() {
    convert "$1" -strip -dither Riemersma -colors 255 "PNG8:$images/$2"
}

# stage NAME WIDTH OPTION...: a game's stage with its frame, cut from the middle of a wide picture.
stage() {
    name=$1 width=$2
    shift 2
    "$carom" play "$name" --autopilot --size 2000x720 --picture "$work/$name.png" "$@"
    convert "$work/$name.png" -gravity center -crop "${width}x694+0+0" +repage \
        \( +clone -evaluate set 0 -fill white -draw "roundrectangle 0,0 $((width - 1)),693 14,14" \) \
        -alpha off -compose CopyOpacity -composite -compose Over -background '#0b0e1a' -flatten \
        -bordercolor '#0b0e1a' -border 9x9 "$work/$name.png"
}

stage pinball 300 --seed 1 --steps 900
stage bubbles 920 --seed 1 --steps 900
stage classic 524 --seed 1 --steps 500 --overlay path
convert "$work/pinball.png" "$work/bubbles.png" "$work/classic.png" +append \
    -bordercolor '#0b0e1a' -border 9x9 "$work/games.png"
shrink "$work/games.png" games.png

"$carom" play --steps 240 --size 1024x576 --picture "$work/menu.png"
shrink "$work/menu.png" menu.png
"$carom" play billiards --steps 50 --overlay velocities --overlay normals --overlay path \
    --size 1024x576 --picture "$work/viewer.png"
shrink "$work/viewer.png" viewer.png
