#!/usr/bin/env bash
# Makes the built-in weights from nothing, as FOLDER/best.net. After a kill, run it again.
# Usage: bash weights/train.sh FOLDER [OPTION]..., with options of the engine such as --threads.
set -euo pipefail
antumbra=${ANTUMBRA:-antumbra}
folder=${1:?name a folder for the run}
options=("${@:2}")
round=0

# The stages delete games, and would count another run's rounds as their own.
mark=$folder/begun-by-train.sh
if [[ ! -e $mark && -n $(ls -A "$folder" 2>/dev/null) ]]; then
    echo "error: $folder holds files that this script did not make: name a new folder" >&2
    exit 1
fi
mkdir -p "$folder"
touch "$mark"

# Over its rounds, a stage's learning rate goes in a straight line from the first to the last.
# A stage that names a number of gate games ends with a calibration and a match.
stage() {
    local rounds=$1 games=$2 depth=$3 exact=$4 first=$5 last=$6 gate_games=${7:-} step gate
    for ((step = 1; step <= rounds; step++)); do
        round=$((round + 1))
        gate=(--no-gate)
        if [[ -n $gate_games && $step == "$rounds" ]]; then
            gate=(--gate-games "$gate_games" --positions $((gate_games / 2)))
        fi
        "$antumbra" train loop "$folder" --fresh --rounds "$round" --window 1 --hindsight 90 \
            --games "$games" --depth "$depth" --exact "$exact" \
            --rate $((first + (last - first) * (step - 1) / rounds)) \
            --last-rate $((first + (last - first) * step / rounds)) "${gate[@]}" "${options[@]}"
        # Each game is learned once, and all of them would take tens of gigabytes.
        rm -f "$folder/round-$(printf %03d "$round")".*.pos
    done
}

#     rounds   games  depth  exact  first  last  gate games
stage     16   10000      2     10     50    40
stage      8   50000      2     10     70    50  600
stage      6  200000      2     10     65    45
stage     16  400000      2     10     45    27
stage      3  400000      2     10     27    12
stage      3  130000      3     11     12     0  5000
stage      3  250000      3     12     30    30  600
stage     30  250000      3     12     30    15
stage     18  200000      4     12     15     0  5000
stage     25  200000      4     12      6     0  5000

last=$folder/round-$(printf %03d "$round").net
if ! cmp -s "$last" "$folder/best.net"; then
    echo "error: $last did not pass its gate, so $folder/best.net holds earlier weights" >&2
    exit 1
fi
