#!/usr/bin/env bash
# Submits `ttf gen` to Slurm as a job array of shards, and a job that merges them. It prints that job's number.
# Usage: slurm.sh SHARDS OUTPUT ARGUMENT...
# The nodes must see the current folder, and have ttf and the solvers. sbatch takes its own options, such as the
# partition, from $SBATCH_PARTITION and the like.
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS OUTPUT ARGUMENT..." >&2
    exit 2
fi
count=$1 output=$2
shift 2
shards=$(mktemp -d ttf-shards.XXXXXX)

array=$(
    sbatch --parsable --job-name ttf-gen --array "1-$count" --output "$shards/%a.log" <<END
#!/usr/bin/env bash
ttf gen --jobs "\$SLURM_CPUS_ON_NODE" --shard "\$SLURM_ARRAY_TASK_ID/$count" -o "$shards/\$SLURM_ARRAY_TASK_ID.json" \
    $(printf '%q ' "$@")
END
)

# After any ending, since a shard with a finding or an unknown class does not exit with 0. A lost shard stops the merge.
sbatch --parsable --job-name ttf-merge --dependency "afterany:${array%%;*}" --output "$shards/merge.log" <<END
#!/usr/bin/env bash
ttf merge $shards/*.json -o $(printf '%q' "$output")
END
