#!/bin/sh
# Usage: link.sh NAMESPACE COMPILER [FLAG]...
# Links the runner, the suite and the submission. The submission's main function is hidden, and it may neither call
# nor define anything in the framework's NAMESPACE.
set -e
namespace=$1 compiler=$2
shift 2
mkdir .judge/objects
for object in ../student/.judge/objects/*.*; do
  [ -f "$object" ] || continue
  symbols=$(nm "$object")
  if printf '%s\n' "$symbols" | grep -q " _ZNK*${#namespace}$namespace"; then
    echo "error: the submission uses the namespace $namespace, which is the test framework's"
    exit 1
  fi
  objcopy --localize-symbol=main "$object" ".judge/objects/${object##*/}"
done
objects=$(find .judge/objects -type f -name '*.o' | sort)
archives=$(find .judge/objects -type f ! -name '*.o' | sort)
# shellcheck disable=SC2086  # the objects' names are numbers
if ! printed=$("$compiler" -o a.out -Wl,--wrap=main,--wrap=mkstemp ../framework/*.o ../tests/.judge/objects/*.o \
  $objects -Wl,--start-group $archives -Wl,--end-group "$@" 2>&1); then
  if [ -n "$objects" ] && ! own=$(ld -r -o .judge/own.o $objects 2>&1); then
    printed="error: the submission's files cannot be linked with each other
$own"
  fi
  printf '%s\n' "$printed"
  exit 1
fi
rm -r .judge/objects
