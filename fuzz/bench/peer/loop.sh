#!/usr/bin/env bash
# The stress loop: loop.sh SEED MICROSECONDS GOAL LONGEST DRIVER SOLVER...
# Works in the current folder until the time is up, or a failing input has at most GOAL scalars.
# Prints `failed TIME SCALARS` for each failing input, and `cases COUNT` at the end.
set -u

seed=$1 goal=$3 longest=$4 driver=$5
deadline=$((${EPOCHREALTIME//[.,]/} + $2))
shift 5

cases=0
while ((${EPOCHREALTIME//[.,]/} < deadline)); do
  ((++cases))
  "$driver" generate $((seed * 1000000 + cases)) "$longest" >input || exit 2
  "$driver" oracle <input >expected || exit 2
  "$@" <input >actual && cmp -s expected actual && continue
  read -r -d '' -a scalars <input
  echo "failed ${EPOCHREALTIME/,/.} ${#scalars[@]}"
  ((${#scalars[@]} > goal)) || break
done
echo "cases $cases"
