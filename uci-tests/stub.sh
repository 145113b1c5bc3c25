#!/bin/sh
# A UCI engine that misbehaves in the way that its first argument names. It leaves a child running, and writes both
# their numbers to the file that its second argument names.
sleep 600 &
child=$!
echo "$$ $child" >>"$2"
while read -r command _; do
  case "$command $1" in
    "uci "*) echo uciok ;;
    isready*) echo readyok ;;
    "go crash") exit 3 ;;
    "go cancelled")
      (sleep 0.1 && kill "$PPID") >/dev/null &
      kill "$child" $$
      ;;
    "go illegal") echo "bestmove a1h8" ;;
    "go claim") echo "bestmove (none)" ;;
    "stop late") echo "bestmove e2e4" ;;
  esac
done
