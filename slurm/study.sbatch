#!/usr/bin/env bash
# A study as a job array, and then its summary:
#   job=$(sbatch --parsable --array=1-8 slurm/study.sbatch studies/exchange.toml results)
#   sbatch --dependency="afterany:$job" slurm/study.sbatch studies/exchange.toml results
# The second job also makes any run that a shard left out. Set PATHLAB if the program is not on the PATH.
#SBATCH --job-name=pathlab-study
#SBATCH --cpus-per-task=1
#SBATCH --time=02:00:00
#SBATCH --requeue
set -eu

shard=()
if [ -n "${SLURM_ARRAY_TASK_ID:-}" ]; then
  # An array may start anywhere and go in steps, as --array=0-15:4 does.
  index=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / ${SLURM_ARRAY_TASK_STEP:-1}))
  # In a list such as --array=1,5,9 the indices have gaps. The summary's job makes the runs that fall in them.
  count=$(((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN) / ${SLURM_ARRAY_TASK_STEP:-1} + 1))
  shard=(--shard "$index/$count")
fi
exec "${PATHLAB:-pathlab}" study "$1" --out "$2" "${shard[@]}"
