# Shared by the scripts in this folder. Source it; it needs only a JDK and Maven.
# shellcheck shell=bash

root=$(CDPATH='' cd -- "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
examples_jar=$root/examples/target/invaract-examples.jar
extension=com.invaract.sparkadapter.InvaractSparkSessionExtension

# What spark-submit passes to a Java 17 driver.
opens=()
for package in java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util \
  java.util.concurrent java.util.concurrent.atomic sun.nio.ch sun.nio.cs sun.security.action sun.util.calendar; do
  opens+=("--add-opens=java.base/$package=ALL-UNNAMED")
done

# Builds the adapter and a module (the examples, if none is named) when they are missing or stale, and sets $adapter_jar.
build() {
  local module=${1:-examples}
  local jar=$root/$module/target/invaract-$module.jar
  local sources=("$root/pom.xml" "$root/spark-adapter/parent/pom.xml" "$root"/{contract-model,verification-core,notification,enforcement,spark-adapter,"$module"}/{pom.xml,src/main})
  if [[ ! -f $jar || -n $(find "${sources[@]}" -type f -newer "$jar" -print -quit) ]]; then
    echo "Building (the first time, Maven also downloads Spark) ..." >&2
    (cd "$root" && mvn -B -ntp -q -Dquick -DskipTests package -pl "$module" -am >&2 </dev/null)
    touch "$jar"
  fi
  adapter_jar=$(find "$root/spark-adapter/target" -maxdepth 1 -name 'invaract-spark-adapter_2.12-*[0-9].jar' -print -quit)
}

# Sets $work to a folder that is removed when the script ends.
make_work_folder() {
  work=$(mktemp -d "${TMPDIR:-/tmp}/invaract.XXXXXX")
  trap 'rm -rf "$work"' EXIT
}

# spark-submit in local mode. Spark's log goes to $work/spark.log.
plain_spark_submit() {
  SPARK_LOCAL_IP=127.0.0.1 "${JAVA_HOME:+$JAVA_HOME/bin/}java" "${opens[@]}" -XX:TieredStopAtLevel=1 \
    -Dlog4j2.configurationFile="$root/examples/log4j2.properties" -Dlog.file="$work/spark.log" \
    -cp "$(<"$root/examples/target/spark.classpath")" org.apache.spark.deploy.SparkSubmit \
    --master 'local[2]' --conf spark.ui.enabled=false --conf spark.sql.shuffle.partitions=2 "$@"
}

# The same with Invaract's jar, in $work.
spark_submit() {
  (cd "$work" && plain_spark_submit --jars "$adapter_jar" "$@")
}

# Runs the main method of one of the adapter's test classes, on Spark 4 if SPARK=4.
run_test_class() {
  local module=spark-adapter profile=
  if [[ ${SPARK:-3} == 4 ]]; then module=spark-adapter/spark-4 profile=-Pspark-4; fi
  (cd "$root" && mvn -B -ntp -q -Dquick -DskipTests package dependency:build-classpath \
    -Dmdep.outputFile=target/test.classpath $profile -pl $module -am >&2 </dev/null)
  cd "$root/$module" || return
  SPARK_LOCAL_IP=127.0.0.1 "${JAVA_HOME:+$JAVA_HOME/bin/}java" "${opens[@]}" -Xmx4g \
    -cp "target/test-classes:target/classes:$(<target/test.classpath)" "$@"
}
