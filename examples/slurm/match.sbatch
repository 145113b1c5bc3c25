#!/bin/sh
# Plays one match as a job array, with a shard and a record for each task:
#
#   sbatch --array=1-16 match.sbatch --engine cmd=./new --engine cmd=./old --each nodes=20000 --games 4000
#   motley merge shard-*.pgn --pgn games.pgn
#
# A task that is requeued goes on from its record. To run only some tasks again, give SHARDS the first count.
#SBATCH --job-name=motley
#SBATCH --array=1-4
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=shard-%a.log
exec "${MOTLEY:-motley}" match "$@" \
  --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
  --concurrency "${SLURM_CPUS_PER_TASK:-1}" \
  --pgn "shard-$SLURM_ARRAY_TASK_ID.pgn" --resume
