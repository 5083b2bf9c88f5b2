#!/bin/sh
# Runs one soup search as a Slurm job array, and merges its shards when they have all ended.
#
#     configs/slurm_search.sh FOLDER SHARDS --root TEXT --soups N [other flags of `life search`]
#
# FOLDER must be on a file system that every node shares. It gets a haul and a log for each shard, and in the end
# all.haul, all.json and merge.log. A shard that is requeued goes on from its haul, and so does every shard if this
# script is run again.
#
# LIFE names the binary, and CPUS the cores of each shard (1 by default). Slurm's own variables, such as
# SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT, apply as usual.
set -eu

# Slurm runs a copy of this script for each job, with the job's role as the first argument.
case ${1-} in
--shard-job)
    folder=$2 shards=$3 index=$SLURM_ARRAY_TASK_ID
    shift 3
    # With exec, Slurm's SIGTERM reaches the search, which saves its haul.
    exec "$LIFE" search "$@" --shard "$index/$shards" --threads "$SLURM_CPUS_PER_TASK" -o "$folder/shard-$index.haul"
    ;;
--merge-job)
    "$LIFE" merge "$2"/shard-*.haul -o "$2/all.haul" --json >"$2/all.json"
    # The job fails if any soups are missing.
    exec grep -q '"missing":0,' "$2/all.json"
    ;;
esac

usage() {
    echo "usage: $0 FOLDER SHARDS --root TEXT --soups N [other flags of life search]" >&2
    exit 2
}

[ $# -ge 2 ] || usage
folder=$1 shards=$2
shift 2
case $shards in '' | 0* | *[!0-9]*) usage ;; esac
case " $* " in *" --root"[\ =]*) ;; *) usage ;; esac
case " $* " in *" --soups"[\ =]*) ;; *) usage ;; esac

LIFE=$(command -v "${LIFE:-life}") || {
    echo "$0: cannot find life; name it in LIFE" >&2
    exit 1
}
export LIFE
mkdir -p "$folder"

array=$(sbatch --parsable --job-name life-search --array "0-$((shards - 1))" --cpus-per-task "${CPUS:-1}" \
    --requeue --open-mode append --output "$folder/shard-%a.log" "$0" --shard-job "$folder" "$shards" "$@")
# After a failed shard the merge still runs, and says in its log what is missing. sbatch may append ";cluster" to an id.
merge=$(sbatch --parsable --job-name life-merge --dependency "afterany:${array%;*}" \
    --output "$folder/merge.log" "$0" --merge-job "$folder")
echo "Job array $array searches, and job $merge then writes $folder/all.haul"
