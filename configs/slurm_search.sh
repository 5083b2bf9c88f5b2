#!/bin/sh
# Runs one soup search, or one box of the solver, as a Slurm job array, and merges its shards when they have all ended.
#
#     configs/slurm_search.sh FOLDER SHARDS --root TEXT --soups N [other flags of `life search`]
#     configs/slurm_search.sh FOLDER SHARDS solve [flags of `life solve`, with --size or --margin]
#
# FOLDER must be on a file system that every node shares. It gets a haul and a log for each shard, and in the end
# all.haul, all.json and merge.log. A shard that is requeued goes on from its haul, and so does every shard if this
# script is run again with the same flags. With those of another search, it fails and submits nothing.
#
# For the solver it gets each shard's JSON, and in the end solved.json and solved.rle. A shard that was stopped starts
# afresh, and what it had found is kept.
#
# LIFE names the binary, and CPUS the cores of each shard (1 by default). Slurm's own variables, such as
# SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT, apply as usual.
set -eu

is_solved() {
    grep -qs '"stopped":null' "$folder/shard-$1.jsonl"
}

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
--solve-job)
    life=$2 folder=$3 shards=$4 index=$SLURM_ARRAY_TASK_ID
    shift 4
    is_solved "$index" ||
        exec "$life" solve "$@" --shard "$index/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" --json >>"$folder/shard-$index.jsonl"
    exit
    ;;
--gather-job)
    folder=$3 shards=$4
    unfinished=$(for index in $(seq 0 $((shards - 1))); do is_solved "$index" || echo "$index"; done | paste -sd, -)
    # A line for each pattern, the least populous first. Several shards may find one object, which has one apgcode.
    patterns=$(grep -Ehos '\{"population":[^}]*,"rle":"([^"\\]|\\.)*"\}' "$folder"/shard-*.jsonl |
        sort -t: -k2,2n | awk -F, '!seen[$2 ~ /:null$/ ? $0 : $2]++')
    if [ -n "$patterns" ]; then answer=found; elif [ -n "$unfinished" ]; then answer=unknown; else answer=none; fi
    list=$(printf '%s\n' "$patterns" | paste -sd, -)
    printf '{"answer":"%s","patterns":[%s],"unfinished":[%s]}\n' "$answer" "$list" "$unfinished" >"$folder/solved.json"
    printf '%b' "$(printf '%s\n' "$patterns" | sed 's/.*,"rle":"//; s/"}$//' | tr -d '\n')" >"$folder/solved.rle"
    [ -n "$unfinished" ] || exit 0
    echo "error: these shards are missing or unfinished: $unfinished" >&2
    exit 1
    ;;
esac

usage() {
    echo "usage: $0 FOLDER SHARDS --root TEXT --soups N [other flags of life search]" >&2
    echo "       $0 FOLDER SHARDS solve [flags of life solve, but not -o]" >&2
    exit 2
}

[ $# -ge 2 ] || usage
folder=$1 shards=$2
shift 2
case $shards in '' | 0* | *[!0-9]*) usage ;; esac
life=$(command -v "${LIFE:-life}") || {
    echo "$0: cannot find life; name it in LIFE" >&2
    exit 1
}

check_soups() {
    case " $* " in *" --root"[\ =]*) ;; *) usage ;; esac
    case " $* " in *" --soups"[\ =]*) ;; *) usage ;; esac
    # A shard that could not continue its haul would fail, and leave the merge with the results of the earlier search.
    "$life" search "$@" --shard "0/$shards" --dry-run
    for haul in "$folder"/shard-*.haul; do
        [ -e "$haul" ] || continue
        index=${haul##*/shard-}
        "$life" search "$@" --shard "${index%.haul}/$shards" --dry-run -o "$haul"
    done
}

# Shards add up to a proof only if they have the same program, flags and pattern.
check_problem() {
    case " $* " in *" -o"* | *" --output"*) usage ;; esac
    "$life" solve "$@" --shard "0/$shards" --threads 1 --json --dry-run </dev/null
    problem=$(for word in "$shards" "$life" "$@"; do
        if [ -f "${word#--*=}" ]; then cksum <"${word#--*=}"; else printf '%s\n' "$word"; fi
    done)
    [ -e "$folder/problem" ] || printf '%s\n' "$problem" >"$folder/problem"
    [ "$(cat "$folder/problem")" != "$problem" ] || return 0
    echo "$0: $folder holds the shards of other flags, another pattern or another build of life; use a new folder" >&2
    exit 1
}

mkdir -p "$folder"
if [ "${1-}" = solve ]; then
    shift
    check_problem "$@"
    search=--solve-job finish=--gather-job result=solved.json
else
    check_soups "$@"
    search=--shard-job finish=--merge-job result=all.haul
fi

array=$(sbatch --parsable --job-name life-search --array "0-$((shards - 1))" --cpus-per-task "${CPUS:-1}" \
    --requeue --open-mode append --output "$folder/shard-%a.log" "$0" "$search" "$life" "$folder" "$shards" "$@")
# After a failed shard the merge still runs, and says in its log what is missing. sbatch may append ";cluster" to an id.
merge=$(sbatch --parsable --job-name life-merge --dependency "afterany:${array%;*}" \
    --output "$folder/merge.log" "$0" "$finish" "$life" "$folder" "$shards")
echo "Job array $array searches, and job $merge then writes $folder/$result"
