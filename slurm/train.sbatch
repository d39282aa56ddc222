#!/usr/bin/env bash
# One long training, which checkpoints when Slurm stops it and carries on when it is requeued:
#   sbatch slurm/train.sbatch runs/slalom --map slalom --worlds 8 --iterations 200000
# Set PATHLAB if the program is not on the PATH.
#SBATCH --job-name=pathlab-train
#SBATCH --cpus-per-task=2
#SBATCH --time=04:00:00
#SBATCH --signal=B:USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append
set -u

"${PATHLAB:-pathlab}" robots train --resume --out "$@" &
trainer=$!

# USR1 warns of the time limit, which Slurm does not requeue by itself. TERM is a preemption or scancel.
out_of_time=false
trap 'out_of_time=true; kill -TERM "$trainer" 2>/dev/null' USR1
trap 'kill -TERM "$trainer" 2>/dev/null' TERM

# A signal ends `wait` early, so wait again until the checkpoint has been written.
wait "$trainer"
status=$?
while kill -0 "$trainer" 2>/dev/null; do
  wait "$trainer"
  status=$?
done

if $out_of_time && [ "$status" -gt 128 ]; then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
