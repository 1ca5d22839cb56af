#!/bin/sh
# write-manual.sh PROGRAM...: writes judge.1.gz and completions.tsv here, from what the programs say of themselves.
set -eu
cp "$(dirname "$0")/judge.1.in" judge.1
: >completions.tsv
for program in "$@"; do
  "$program" --manual-part man >>judge.1
  "$program" --manual-part completions >>completions.tsv
done
gzip -9nf judge.1
