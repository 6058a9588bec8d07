#!/bin/sh
# Builds the bridge to native tools, or says why it cannot. Usage: build.sh JDK OUTPUT_FILE VERSION
set -eu

jdk=$1
output=$2
version=$3
compiler=${CC:-cc}
sources=$(dirname "$0")

leave_out() {
  echo "[WARNING] The bridge to native OMPT tools is left out of this build: $1."
  rm -f "$output"
  exit 0
}

[ "$(uname -s)" = Linux ] || leave_out "it needs Linux"
command -v "${compiler%% *}" >/dev/null || leave_out "there is no C compiler '$compiler' (set CC)"
[ -f "$jdk/include/jni.h" ] || leave_out "$jdk has no include/jni.h"
echo '#include <pthread.h>' | $compiler -E - >/dev/null 2>&1 ||
  leave_out "'$compiler' does not find the C library's headers"

if [ -f "$output" ] && [ -z "$(find "$sources" -type f -newer "$output")" ]; then
  exit 0
fi

mkdir -p "$(dirname "$output")"
# One translation unit, so that an event's path is inlined across the files. The library stays
# mapped (nodelete), because threads that end and tools' signal handlers call it at any time.
for source in "$sources"/*.c; do
  echo "#include \"$source\""
done | $compiler -x c - -std=c11 -O2 -Wall -Wextra -Werror \
  -D_GNU_SOURCE -DJOMPT_VERSION="\"$version\"" -I"$jdk/include" -I"$jdk/include/linux" \
  -shared -fPIC -fvisibility=hidden -Wl,-z,now -Wl,-z,nodelete -o "$output" -pthread -ldl
