package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
  private static final Path EXAMPLES = Path.of("../examples/cli");

  static Stream<Arguments> sessions() throws IOException {
    return Pattern.compile("(?s)```console\n\\$ invaract (.*?)\n(.*?)```")
        .matcher(Files.readString(Path.of("../docs/cli.md")))
        .results()
        .map(found -> Arguments.of(found.group(1), found.group(2)));
  }

  @ParameterizedTest
  @MethodSource("sessions")
  void printsWhatThePageShows(String command, String shown) {
    Invocation run =
        invaract(
            Stream.of(command.split(" "))
                .map(arg -> Files.exists(EXAMPLES.resolve(arg)) ? EXAMPLES.resolve(arg) : arg)
                .toArray());
    assertThat((run.out() + run.err()).replace(EXAMPLES + "/", ""))
        .isEqualToNormalizingNewlines(shown);
  }
}
