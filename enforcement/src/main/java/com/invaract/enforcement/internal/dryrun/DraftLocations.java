package com.invaract.enforcement.internal.dryrun;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.Address.Storage;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a dataset so that tomorrow's run matches it too. */
public final class DraftLocations {
  private static final Pattern GLOB = Pattern.compile("[*?{\\[]");
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_-]+");

  private final String defaultCatalog;
  private final SavedModels models = new SavedModels();

  /**
   * What a draft declares for a dataset.
   *
   * @param exact its name in this run, with the dates and ids that {@code location} leaves open
   * @param stored a table's storage path; for any other dataset, the location itself
   * @param directories the columns that the {@code name=value} directories under it stand for
   */
  record Place(
      String exact, String location, String stored, List<Member> directories, boolean isModel) {
    static Place of(String exact, String stored, List<Member> directories) {
      return new Place(
          exact,
          LocationPatterns.generalize(exact),
          LocationPatterns.generalize(stored),
          directories,
          false);
    }

    String key() {
      return NormalForms.location(location);
    }

    String exactKey() {
      return NormalForms.location(exact);
    }
  }

  DraftLocations(String defaultCatalog) {
    this.defaultCatalog = defaultCatalog;
  }

  SavedModels models() {
    return models;
  }

  Place ofOutput(DatasetRef target) {
    Place place = place(target, false);
    return models
        .holding(place.exact())
        .map(directory -> LocationPatterns.generalize(directory) + "/**")
        .map(whole -> new Place(place.exact(), whole, whole, List.of(), true))
        .orElse(place);
  }

  /** The table that a statement renames to its target, if it does that. */
  Optional<DatasetRef> renamedBy(Write write) {
    String name = ofOutput(write.target()).exactKey();
    return write.sources().reads().stream()
        .filter(read -> write.operation() == Operation.ALTER && write.saveMode() == null)
        .map(Read::dataset)
        .filter(former -> former.catalog() != null && !ofOutput(former).exactKey().equals(name))
        .findFirst();
  }

  Place ofInput(DatasetRef read) {
    return place(read, true);
  }

  /** Replaces the reads of a glob's matches, which change daily, with those of their directory. */
  public static List<Read> withoutGlobs(Optional<String> path, List<Read> reads) {
    int matched = path.map(DraftLocations::segmentsFromGlob).orElse(0);
    return reads.stream().map(read -> above(read, matched, reads.size() > 1)).distinct().toList();
  }

  private static Read above(Read read, int matched, boolean isOneOfSeveral) {
    DatasetRef dataset = read.dataset();
    if (dataset.catalog() != null || !(dataset.addresses().get(0) instanceof Storage stored)) {
      return read;
    }
    List<String> segments = stored.segments();
    // Several paths come without their text, so their files may be matches of globs.
    int cut = matched == 0 && isOneOfSeveral && endsInFile(segments) ? 1 : matched;
    if (cut == 0) {
      return read;
    }
    int end = Math.max(0, segments.size() - cut);
    List<Member> columns = new ArrayList<>(read.schema());
    StoragePaths.directoryColumns(segments.subList(end, segments.size())).stream()
        .filter(key -> read.schema().stream().noneMatch(c -> c.name().equalsIgnoreCase(key.name())))
        .forEach(key -> columns.add(new Member(key.name(), key.type(), true)));
    Address directory = new Storage(stored.root(), segments.subList(0, end));
    return new Read(DatasetRef.of(directory, read.dataset().format()), columns);
  }

  private static int segmentsFromGlob(String path) {
    // A query is a signature, and no part of the path.
    String plain = path.replaceFirst("(?s)\\?[\\w-]+=.*", "").replaceAll("\\\\.", "_");
    Matcher glob = GLOB.matcher(plain);
    if (!glob.find()) {
      return 0;
    }
    // Each choice in braces has as many segments as the first.
    String tail = plain.substring(glob.start()).replaceAll(",[^{}]*}", "}");
    return (int) Arrays.stream(tail.split("/")).filter(segment -> !segment.isEmpty()).count();
  }

  private Place place(DatasetRef dataset, boolean isRead) {
    Address stored = dataset.addresses().get(0);
    String table = null;
    for (Address address : dataset.addresses()) {
      if (address instanceof Address.Table name) {
        table = name(name.parts());
      }
    }
    if (table != null) {
      return Place.of(table, stored instanceof Address.Table ? table : text(stored), List.of());
    }
    if (!(stored instanceof Storage path)) {
      return Place.of(text(stored), text(stored), List.of());
    }
    List<String> segments = path.segments();
    int end = segments.size();
    boolean isFile = isRead && end > 2 && endsInFile(segments);
    if (isFile && StoragePaths.isPartitionDirectory(segments.get(end - 2))) {
      end--;
    }
    while (end > 0 && StoragePaths.isPartitionDirectory(segments.get(end - 1))) {
      end--;
    }
    String location = text(new Storage(path.root(), segments.subList(0, end)));
    List<Member> directories = new ArrayList<>();
    for (Member key : StoragePaths.directoryColumns(segments.subList(end, segments.size()))) {
      directories.add(new Member(key.name(), key.type(), true));
    }
    return Place.of(location, location, directories);
  }

  private String name(List<String> parts) {
    return parts.stream()
        .skip(parts.get(0).equals(defaultCatalog) ? 1 : 0)
        .map(part -> PLAIN_NAME.matcher(part).matches() ? part : "`" + part + "`")
        .collect(joining("."));
  }

  private static String text(Address address) {
    return address instanceof Storage path && path.root().equals(StoragePaths.LOCAL)
        ? "/" + String.join("/", path.segments())
        : address.toString();
  }

  private static boolean endsInFile(List<String> segments) {
    String last = segments.isEmpty() ? "" : segments.get(segments.size() - 1);
    return last.startsWith("part-") || NormalForms.FILE_ENDING.matcher(last).find();
  }
}
