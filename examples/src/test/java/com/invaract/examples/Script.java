package com.invaract.examples;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs shell commands from the checkout's root, each in its own JVMs. */
record Script(int status, String output) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  static Script run(String command) throws Exception {
    Path log = Files.createTempFile(Path.of("target"), "script", ".log");
    Process process =
        new ProcessBuilder("bash", "-c", command)
            .directory(ROOT.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    process.getOutputStream().close();
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError("did not end: " + Files.readString(log));
    }
    return new Script(process.exitValue(), Files.readString(log));
  }

  /**
   * With the functions of {@code dev/lib.sh}, and a copy of the example lake in {@code $work/lake}.
   */
  static Script withSpark(String command) throws Exception {
    return run(
        "source dev/lib.sh; build; make_work_folder; cp -R examples/lake \"$work/lake\"\n"
            + command);
  }
}
