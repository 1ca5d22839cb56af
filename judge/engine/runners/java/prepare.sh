#!/bin/sh
# Usage: prepare.sh JAVAC JAVA HOST_JARS
# Compiles the runner. It then compiles and runs a small suite, and archives the classes that this loads, which halves
# the time that every later JVM takes to start. Without the archive they are only slower.
set -e
javac=$1 java=$2 host=$3
options="-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -Xrs -Xlog:disable"
path="$host:$PWD/classes:$PWD/jars/*"
"$javac" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Xrs -encoding UTF-8 -proc:none \
  -XDstringConcat=inline -cp "$path" -d classes judge/*.java

mkdir -p trial/suite trial/box/.judge
case $host in *jupiter*) cp training/Jupiter.java trial/suite ;; esac
case $host in *junit4*) cp training/Vintage.java trial/suite ;; esac
case $host in *assertj*) cp training/Fluent.java trial/suite ;; esac
cp training/Subject.java trial/box
cd trial/box
: >.judge/hidden.txt
printf 'token\nexcept\n\n' >plan
# shellcheck disable=SC2086  # the options are several words
{
  "$java" $options -XX:DumpLoadedClassList=compiling -cp "$path" judge.Compiler "" "" Subject.java &&
    "$java" $options -XX:DumpLoadedClassList=running -cp "$path:.suite:.classes" judge.Runner as-marked 3<plan 4>reports &&
    cat compiling running | sed 's/ id: .*//' | awk '!seen[$0]++' >loaded &&
    "$java" $options -Xshare:dump -XX:SharedClassListFile=loaded -XX:SharedArchiveFile=../../classes.jsa ${host:+-cp "$host"}
} >/dev/null 2>&1 || rm -f ../../classes.jsa
cd ../..
rm -r trial
