#!/bin/sh
# Usage: compile.sh SOURCES COMPILER [FLAG]...
# Compiles a suite's SOURCES, given one a line, into .judge/objects. The sources are removed before the assembler runs,
# because a submission's header could have it copy any file into the program.
set -ef
sources=$1
shift
mkdir .judge/objects
IFS='
'
number=0
for source in $sources; do
  number=$((number + 1))
  case $source in
    *.c) "$@" -x c -std=gnu17 -S "./$source" -o ".judge/objects/$number.s" ;;
    *) "$@" -include ../framework/framework.h -S "./$source" -o ".judge/objects/$number.s" ;;
  esac
done
set +f
rm -rf ./*
for text in .judge/objects/*.s; do
  "$1" -c "$text" -o "${text%.s}.o"
  rm "$text"
done
