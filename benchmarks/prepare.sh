# Sourced by the scripts beside it. Builds what they run, unless NO_BUILD is set, and sets $classpath.
cd "$(dirname "$0")"
if [ -z "${NO_BUILD:-}" ]; then
  mvn --quiet --batch-mode --file ../pom.xml -Dquick -DskipTests package >&2
fi
classpath="$PWD/target/test-classes:$(cat target/classpath.txt)"
