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
# shellcheck disable=SC2046  # the objects' names are numbers
"$compiler" -o a.out -Wl,--wrap=main,--wrap=mkstemp ../framework/*.o ../tests/.judge/objects/*.o \
  $(find .judge/objects -type f -name '*.o' | sort) \
  -Wl,--start-group $(find .judge/objects -type f ! -name '*.o' | sort) -Wl,--end-group "$@"
rm -r .judge/objects
