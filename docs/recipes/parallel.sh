#!/usr/bin/env bash
# Plays one run in shards with GNU parallel, and merges them into DIR/whole.run.
#
#   parallel.sh DIR SHARDS [flags of solve run]
#   parallel.sh runs/expert 16 --games 10M --seed 7
#
# Run it again after a stop or a failure: each shard goes on from where it was.
#
# Options for parallel go in $PARALLEL. To use other machines, each with the same build of solve on its
# PATH and this folder mounted at the same place:
#
#   PARALLEL="--sshlogin one,two,three --workdir $PWD" parallel.sh runs/expert 256 --games 1e9
set -euo pipefail

if (($# < 2)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
	echo "usage: parallel.sh DIR SHARDS [flags of solve run]" >&2
	exit 2
fi
dir=$1 shards=$2
shift 2
mkdir -p -- "$dir"

# parallel starts one job for each core, so each job takes one worker.
seq 0 $((shards - 1)) |
	parallel --quote --halt soon,fail=1 -I '<shard>' \
		solve run "$@" --workers 1 --shard "<shard>/$shards" --resume --out "$dir/shard-<shard>.run" >/dev/null

solve merge --force --out "$dir/whole.run" -- "$dir"/shard-*.run
