package com.invaract.contract.internal.odcs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.internal.OdcsOrigin;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One ODCS document: its objects and servers, and the datasets that they make. */
public final class OdcsFile {
  private final YamlSection root;
  private final ProblemCollector faults;
  private final List<YamlSection> objects;
  private final Map<String, YamlSection> objectsByName = new LinkedHashMap<>();
  private final Map<String, YamlSection> servers = new LinkedHashMap<>();
  private final Map<Set<String>, IdentityHashMap<YamlSection, List<Field>>> fieldsByServerTypes =
      new HashMap<>();

  /**
   * Reads the document's top level.
   *
   * @throws InvalidFileException when it is in another version of the standard
   */
  public OdcsFile(YamlSection root) {
    this.root = root;
    this.faults = root.faults();
    String version = root.text("apiVersion", "v3");
    if (!version.matches("(?i)v?3(\\..*)?")) {
      String message = "ODCS " + Quoted.of(version) + " can't be read; only v3 can";
      throw new InvalidFileException(List.of(Problem.error(root.at("apiVersion"), message)));
    }
    objects = root.sections("schema");
    if (objects.isEmpty()) {
      faults.error(root.at("schema"), "the ODCS file has no object under 'schema'");
    }
    objects.forEach(object -> objectsByName.putIfAbsent(object.text("name", ""), object));
    for (YamlSection server : root.sections("servers")) {
      String name = server.text("server", server.text("id", ""));
      if (servers.putIfAbsent(name, server) != null) {
        faults.error(server.at("server"), "duplicate server " + Quoted.of(name));
      }
    }
    for (YamlSection level : root.sections("slaProperties")) {
      String property = Quoted.of(level.text("property", ""));
      faults.notChecked(level.position(), "the service level " + property + " is not checked");
    }
  }

  public static boolean isOdcs(YamlSection root) {
    return root.get("kind") instanceof YamlNode.Scalar kind
        && kind.text().strip().equalsIgnoreCase("DataContract");
  }

  /** The contract that has each object as an output. */
  public Contract asContract(@Nullable String serverName) {
    ObjectLocation.Source source = server(serverName, root.at("servers"));
    List<Dataset> outputs = new ArrayList<>();
    for (YamlSection object : objects) {
      ObjectLocation placement = source.place(physicalName(object));
      Dataset dataset = dataset(object, source, placement, true);
      if (placement instanceof ObjectLocation.Unknown unknown) {
        String advice =
            source.isChoice() ? ". Choose one with spark.invaract.odcsServer, or give" : ". Give";
        String fix = advice + " it a 'location' in a contract that points at this file with 'odcs'";
        faults.warning(dataset.position(), unknown.explain(dataset.name()) + fix);
      }
      outputs.add(dataset);
    }
    Map<String, Position> keys = new HashMap<>(root.position().keys());
    keys.put("outputs", root.at("schema"));
    return new Contract(
        root.text("id", ""),
        root.text("version", ""),
        root.text("status"),
        List.of(),
        outputs,
        List.of(),
        Map.of(),
        Map.of(),
        List.of(),
        OdcsOrigin.mark(root.position(), keys));
  }

  /** The object of this name or physical name, or the only one. Else reports it, and is empty. */
  Optional<YamlSection> object(@Nullable String name, Position askedAt) {
    Optional<YamlSection> found =
        name == null
            ? objects.stream().findFirst().filter(only -> objects.size() == 1)
            : Optional.ofNullable(objectsByName.get(name))
                .or(() -> objects.stream().filter(o -> physicalName(o).equals(name)).findFirst());
    if (found.isEmpty() && !objects.isEmpty()) {
      faults.error(
          askedAt,
          "%s has %s; set 'object' to one of %s"
              .formatted(
                  root.position().file(),
                  name == null ? "several objects" : "no object " + Quoted.of(name),
                  NearestWord.list(objectsByName.keySet())));
    }
    return found;
  }

  /** The server of this name, or the only one. A name that no server has is reported. */
  ObjectLocation.Source server(@Nullable String name, Position askedAt) {
    String file = root.position().file();
    String choices = NearestWord.list(servers.keySet());
    YamlSection server = name == null ? null : servers.get(name);
    if (server != null) {
      return new OdcsServer(server);
    }
    if (name != null) {
      String others = servers.isEmpty() ? ", nor any other" : "; its servers are " + choices;
      faults.error(askedAt, file + " has no server " + Quoted.of(name) + others);
    }
    return switch (servers.size()) {
      case 0 -> new ObjectLocation.NoServer(file + " names no server", false, Set.of());
      case 1 -> new OdcsServer(servers.values().iterator().next());
      default ->
          new ObjectLocation.NoServer(
              file + " has the servers " + choices,
              true,
              servers.values().stream().map(each -> new OdcsServer(each).type()).collect(toSet()));
    };
  }

  /** Unless {@code withFields} is set, the object's properties are neither read nor reported. */
  Dataset dataset(
      YamlSection object,
      ObjectLocation.Source source,
      ObjectLocation placement,
      boolean withFields) {
    Map<String, Position> keys = new HashMap<>();
    keys.put("name", object.at("name"));
    keys.put("schema", object.at("properties"));
    List<Field> declared =
        withFields
            ? fieldsByServerTypes
                .computeIfAbsent(source.serverTypes(), unused -> new IdentityHashMap<>())
                .computeIfAbsent(object, unused -> fields(object, source))
            : List.of();
    List<Field> properties = declared;
    String location = "";
    String format = null;
    if (placement instanceof ObjectLocation.Known known) {
      location = known.location();
      format = known.format();
      keys.put("location", known.position());
      keys.put("format", known.position().of("format"));
      declared = location.startsWith("kafka://") ? OdcsFields.ofTopic(declared, faults) : declared;
    }
    List<DatasetCheck> checks =
        withFields
            ? OdcsChecks.of(object, properties, !location.startsWith("kafka://"))
            : List.of();
    return new Dataset(
        object.text("name", ""),
        location,
        null,
        object.get("description") instanceof YamlNode.Scalar description
            ? description.text()
            : null,
        format,
        null,
        null,
        null,
        null,
        declared,
        OdcsOrigin.mark(object.position(), keys),
        checks.isEmpty() ? Map.of() : Map.of(DatasetOption.CHECKS, checks));
  }

  static String physicalName(YamlSection element) {
    return element.text("physicalName", requireNonNullElse(element.literal("name"), ""));
  }

  private List<Field> fields(YamlSection object, ObjectLocation.Source source) {
    String label = Quoted.of(object.text("name", ""));
    OdcsFields.reportUnchecked(object, label);
    List<Field> read =
        OdcsFields.read(object, "", new OdcsTypes(new PhysicalTypes(source.serverTypes())));
    if (read.isEmpty()) {
      faults.notChecked(object.at("name"), label + " has no properties, so no column is checked");
    }
    return read;
  }
}
