package com.invaract.contract.internal.odcs;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.FileOpener;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.internal.OdcsOrigin;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlReader;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.TextFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the {@code odcs} keys of one contract, reading each file once. */
public final class OdcsPointers {
  private static final Pattern ABSOLUTE = Pattern.compile("([a-zA-Z][\\w+.-]*:)?[/\\\\].*");

  private final FileOpener opener;
  private final String contractFile;
  private final @Nullable String defaultServer;
  private final Map<String, Optional<OdcsFile>> files = new HashMap<>();

  public OdcsPointers(FileOpener opener, String contractFile, @Nullable String defaultServer) {
    this.opener = opener;
    this.contractFile = contractFile;
    this.defaultServer = defaultServer;
  }

  /** Whether any dataset has pointed at a file. */
  public boolean wereFollowed() {
    return !files.isEmpty();
  }

  /** {@code own}, as read from {@code section}, with its gaps filled from the ODCS object. */
  public Dataset complete(Dataset own, YamlSection section) {
    Optional<YamlSection> given = section.section("odcs");
    given.ifPresent(it -> it.allowOnly("'odcs'", List.of("file", "object", "server")));
    Optional<OdcsFile> file = given.flatMap(this::open);
    if (file.isEmpty()) {
      return merge(own, own);
    }
    YamlSection pointer = given.orElseThrow();
    boolean located = !own.location().isBlank();
    String server = pointer.has("server") || located ? pointer.text("server") : defaultServer;
    ObjectLocation.Source source = file.get().server(server, pointer.at("server"));
    Optional<YamlSection> object = file.get().object(pointer.text("object"), pointer.at("object"));
    if (object.isEmpty()) {
      return merge(own, own);
    }
    ObjectLocation placement = source.place(OdcsFile.physicalName(object.get()));
    if (located && placement instanceof ObjectLocation.Known known) {
      placement = new ObjectLocation.Known(own.location(), known.format(), known.position());
    }
    Dataset merged =
        merge(own, file.get().dataset(object.get(), source, placement, !section.has("schema")));
    if (!located && placement instanceof ObjectLocation.Unknown unknown) {
      String advice = source.isChoice() ? ". Choose one with 'server', or give" : ". Give";
      String message = unknown.explain(merged.name()) + advice + " it a 'location'";
      section.faults().warning(merged.position(), message);
    }
    if (section.has("schema") && own.fields().isEmpty()) {
      section.error("schema", "'schema' has no fields");
    }
    return merged;
  }

  private Optional<OdcsFile> open(YamlSection pointer) {
    pointer.require("file", "'odcs'");
    return Optional.ofNullable(pointer.text("file"))
        .flatMap(name -> files.computeIfAbsent(beside(name), file -> read(file, pointer)));
  }

  private Optional<OdcsFile> read(String file, YamlSection pointer) {
    ProblemCollector faults = pointer.faults();
    try {
      YamlSection root = YamlReader.read(TextFiles.read(opener, file), file, faults);
      if (OdcsFile.isOdcs(root)) {
        return Optional.of(new OdcsFile(root));
      }
      pointer.error("file", Quoted.bare(file) + " is no ODCS file: it lacks 'kind: DataContract'");
    } catch (InvalidFileException e) {
      e.problems().forEach(problem -> pointer.error("file", problem.toString()));
    }
    return Optional.empty();
  }

  private String beside(String name) {
    int directoryEnd = Math.max(contractFile.lastIndexOf('/'), contractFile.lastIndexOf('\\')) + 1;
    return ABSOLUTE.matcher(name).matches()
        ? name
        : contractFile.substring(0, directoryEnd) + name.replaceFirst("^\\./", "");
  }

  private static Dataset merge(Dataset own, Dataset odcs) {
    Map<String, Position> keys = new HashMap<>(odcs.position().keys());
    keys.remove("name");
    keys.putAll(own.position().keys());
    return own.toBuilder()
        .name(own.name().isEmpty() ? odcs.name() : own.name())
        .location(own.location().isBlank() ? odcs.location() : own.location())
        .description(own.description() == null ? odcs.description() : own.description())
        .format(own.format() == null ? odcs.format() : own.format())
        .fields(own.fields().isEmpty() ? odcs.fields() : own.fields())
        .option(
            DatasetOption.CHECKS,
            (own.position().keys().containsKey("checks") ? own : odcs).option(DatasetOption.CHECKS))
        .position(OdcsOrigin.mark(own.position(), keys))
        .build();
  }
}
