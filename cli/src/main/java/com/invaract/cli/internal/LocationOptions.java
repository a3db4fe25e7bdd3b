package com.invaract.cli.internal;

import com.invaract.contract.spi.PropertiesFiles;
import com.invaract.contract.spi.TextFiles;
import com.invaract.verification.spi.dataset.LocationFiller;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The values of the variables and references in locations. A picocli mixin. */
final class LocationOptions {
  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "Fills $${NAME} in locations. Repeat it for each name.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--location-map",
      paramLabel = "FILE",
      description = "The properties file that fills ref://key.")
  private @Nullable Path map;

  LocationFiller filler() {
    Map<String, String> references =
        map == null
            ? Map.of()
            : PropertiesFiles.parse(
                TextFiles.read(TextFiles.LOCAL, map.toString()), map.toString());
    return new LocationFiller(variables, references, "--var ", "--location-map");
  }

  Map<String, String> variables() {
    return variables;
  }

  Optional<Path> map() {
    return Optional.ofNullable(map);
  }
}
