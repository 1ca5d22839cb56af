#!/bin/sh
# Usage: build.sh TOOL FLAGS OUTPUTS OBJECT_FOLDER [ARGUMENT]...
# Builds with make or CMake, with FLAGS added to each compiler's own. The one output becomes a.out, unless there is an
# OBJECT_FOLDER to take the outputs.
set -e
tool=$1 flags=$2 outputs=$3 objects=$4
shift 4

if [ -n "$flags" ]; then
  mkdir .judge/bin
  for compiler in cc gcc c++ g++; do
    printf '#!/bin/sh\nexec /usr/bin/%s "$@" %s\n' "$compiler" "$flags" >".judge/bin/$compiler"
    chmod +x ".judge/bin/$compiler"
  done
  PATH=$PWD/.judge/bin:$PATH
fi

if [ "$tool" = cmake ]; then
  cmake -S . -B .judge/cmake -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
    "$@" >/dev/null
  cmake --build .judge/cmake >/dev/null
else
  make --always-make "$@" >/dev/null
fi

number=0
for output in $outputs; do
  made=$(find . -type f -path "*/$output" | sort | head -n 1)
  if [ -z "$made" ]; then
    echo "error: $tool did not make $output"
    exit 1
  fi
  number=$((number + 1))
  if [ -n "$objects" ]; then
    mkdir -p "$objects"
    cp "$made" "$objects/$number.${output##*.}"
  elif [ "$made" != ./a.out ]; then
    cp "$made" a.out
  fi
done
rm -rf .judge/cmake .judge/bin
