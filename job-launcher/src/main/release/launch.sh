# shellcheck shell=bash
# How Millrace's JVM is found and started, for the checkout's script and the release's.

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

needs_jdk='Millrace needs a JDK 17 or later'
if [[ -n ${JAVA_HOME:-} ]]; then
  java=$JAVA_HOME/bin/java
  [[ -x $java ]] || fail "$needs_jdk, but JAVA_HOME ($JAVA_HOME) holds no bin/java."
else
  java=$(command -v java) || fail "$needs_jdk: install one, or set JAVA_HOME."
fi

# The JVM itself never writes to standard output. The percentages give way to -Xmx.
jvm=(
  -Xlog:disable -XX:+DisplayVMOutputToStderr
  -XX:MaxRAMPercentage=50 -XX:InitialRAMPercentage=3 -XX:MetaspaceSize=256m
  -Dfile.encoding=UTF-8 -Dsun.misc.unsafe.memory.access=allow
)
given_options="${MILLRACE_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}"
# Blocks die young. In a small young generation they stay in the cache and touch no fresh pages.
# A heap under 300 MB has a smaller one anyway, and needs the rest.
[[ $given_options =~ -Xmx[12]?[0-9][0-9][mM] ]] || jvm+=(-XX:MaxNewSize=96m)
# The optimizing compiler would spend a core on code that is hot only while Flink starts.
jvm+=(-XX:Tier4InvocationThreshold=30000 -XX:Tier4CompileThreshold=60000)
jvm+=(-XX:Tier4BackEdgeThreshold=100000)
# It would also compile the same hot code again within each caller, and keep the job waiting.
jvm+=(-XX:FreqInlineSize=150 -XX:InlineSmallCode=1000)
[[ $OSTYPE != linux* ]] || jvm+=(-XX:+UseTransparentHugePages)
read -r -d '' -a own_options <<<"${MILLRACE_JAVA_OPTS:-}" || true
if [[ $given_options != *-XX:+Use*GC* ]]; then
  # What outlives a block is state: it is copied only twice, and given room between full collections.
  jvm+=(-XX:+UseParallelGC -XX:InitialSurvivorRatio=10 -XX:MinSurvivorRatio=10)
  jvm+=(-XX:InitialTenuringThreshold=1 -XX:MaxTenuringThreshold=1)
  jvm+=(-XX:MinHeapFreeRatio=70 -XX:MaxHeapFreeRatio=100)
fi

# Java decodes arguments and file names by LC_CTYPE, and a full disk is known by its English name.
ctype=${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}
[[ $ctype != C && $ctype != POSIX ]] || ctype=C.UTF-8
launch=(env -u LC_ALL -u LANG -u LANGUAGE LC_CTYPE="$ctype" LC_MESSAGES=C "$java" "${jvm[@]}")

# Runs the millrace.jar of a directory, with the arguments that follow.
run_image() {
  # Flight Recorder crashes on archived classes.
  [[ ! -e $1/classes.jsa || ${MILLRACE_JAVA_OPTS:-} == *FlightRecord* ]] ||
    launch+=(-XX:SharedArchiveFile="$1/classes.jsa")
  [[ ! -t 1 ]] || launch+=(-Dmillrace.terminal=true)
  # The reader of a pipe may print on the same screen, where it would garble a progress line.
  [[ ! -t 2 || -p /dev/stdout || ${TERM:-} == dumb ]] || launch+=(-Dmillrace.progress=true)

  exec "${launch[@]}" ${own_options[@]+"${own_options[@]}"} -jar "$1/millrace.jar" "${@:2}"
}
