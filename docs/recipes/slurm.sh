#!/usr/bin/env bash
# Submits one run as a Slurm job array, and a job that merges its shards into DIR/whole.run and writes the
# report to DIR/report.txt. It prints that job's number.
#
#   slurm.sh DIR SHARDS [flags of solve run]
#   CPUS=8 SBATCH_PARTITION=long slurm.sh runs/expert 100 --games 1e9 --seed 7
#
# Every node must see DIR and solve at the same paths. CPUS is the cores for each shard (default 1); other
# options for sbatch go in its SBATCH_* variables. A shard that is requeued goes on from where it was, and
# so does every shard when this is run again after a time limit or a failure.
set -euo pipefail

if (($# < 2)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
	echo "usage: slurm.sh DIR SHARDS [flags of solve run]" >&2
	exit 2
fi
dir=$1 shards=$2
shift 2
solve=$(command -v solve) || { echo "slurm.sh: solve is not on the PATH" >&2 && exit 1; }
mkdir -p -- "$dir"
logs=${dir//%/%%} # sbatch reads a % in a log's name as a pattern

# sbatch reads each script from standard input, and hands it the words that follow.
array=$(
	sbatch --parsable --job-name solve --array "0-$((shards - 1))" --cpus-per-task "${CPUS:-1}" --requeue \
		--output "$logs/shard-%a.log" /dev/stdin "$solve" "$dir" "$shards" "$@" <<-'SCRIPT'
			#!/bin/sh
			solve=$1 dir=$2 shards=$3 i=$SLURM_ARRAY_TASK_ID
			shift 3
			exec "$solve" run "$@" --workers "$SLURM_CPUS_PER_TASK" --shard "$i/$shards" --resume --out "$dir/shard-$i.run"
		SCRIPT
)

# It runs however the shards ended, so that the report names any that is missing or unfinished.
sbatch --parsable --job-name solve-merge --dependency "afterany:${array%%;*}" \
	--output "$logs/report.txt" /dev/stdin "$solve" "$dir" <<-'SCRIPT'
		#!/bin/sh
		exec "$1" merge --force --out "$2/whole.run" -- "$2"/shard-*.run
	SCRIPT
