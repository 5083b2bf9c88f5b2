#!/bin/sh
# Runs one soup search as a Slurm job array, and merges its shards when they have all ended.
#
#     configs/slurm_search.sh FOLDER SHARDS --root TEXT --soups N [other flags of `life search`]
#
# FOLDER must be on a file system that every node shares. It gets a haul and a log for each shard, and in the end
# all.haul, all.json and merge.log. A shard that is requeued goes on from its haul, and so does every shard if this
# script is run again with the same flags. With those of another search, it fails and submits nothing.
#
# LIFE names the binary, and CPUS the cores of each shard (1 by default). Slurm's own variables, such as
# SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT, apply as usual.
set -eu

# Slurm runs a copy of this script for each job, with the job's role as the first argument. All that a job needs is in
# its arguments, since a cluster may export no variables to it.
case ${1-} in
--shard-job)
    life=$2 folder=$3 shards=$4 index=$SLURM_ARRAY_TASK_ID
    shift 4
    # With exec, Slurm's SIGTERM reaches the search, which saves its haul.
    exec "$life" search "$@" --shard "$index/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" -o "$folder/shard-$index.haul"
    ;;
--merge-job)
    life=$2 folder=$3 status=0
    # A merge that lacks soups fails, but has a report. One that is refused has none, and the last report stays.
    report=$("$life" merge "$folder"/shard-*.haul -o "$folder/all.haul" --json) || status=$?
    [ -z "$report" ] || printf '%s\n' "$report" >"$folder/all.json"
    exit "$status"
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

life=$(command -v "${LIFE:-life}") || {
    echo "$0: cannot find life; name it in LIFE" >&2
    exit 1
}
mkdir -p "$folder"

# A shard that could not continue its haul would fail, and leave the merge with the results of the earlier search.
"$life" search "$@" --shard "0/$shards" --dry-run
for haul in "$folder"/shard-*.haul; do
    [ -e "$haul" ] || continue
    index=${haul##*/shard-}
    "$life" search "$@" --shard "${index%.haul}/$shards" --dry-run -o "$haul"
done

array=$(sbatch --parsable --job-name life-search --array "0-$((shards - 1))" --cpus-per-task "${CPUS:-1}" \
    --requeue --open-mode append --output "$folder/shard-%a.log" "$0" --shard-job "$life" "$folder" "$shards" "$@")
# After a failed shard the merge still runs, and says in its log what is missing. sbatch may append ";cluster" to an id.
merge=$(sbatch --parsable --job-name life-merge --dependency "afterany:${array%;*}" \
    --output "$folder/merge.log" "$0" --merge-job "$life" "$folder")
echo "Job array $array searches, and job $merge then writes $folder/all.haul"
