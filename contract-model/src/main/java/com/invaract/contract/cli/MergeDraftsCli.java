package com.invaract.contract.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.contract.ContractDraftMerger.Conflicted;
import com.invaract.contract.ContractDraftMerger.Merged;
import com.invaract.contract.ContractDraftMerger.Result;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.spi.DraftFiles;
import com.invaract.contract.spi.NearestWord;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * {@code invaract merge} for those who have only the Spark adapter's jar. It exits with 0 after a
 * merge, with 1 on conflicts, and with 2 on misuse or a file that can't be used.
 */
public final class MergeDraftsCli {
  private static final String USAGE =
      """
      Usage: MergeDraftsCli [--id ID] [--version VERSION] [--output FILE] DRAFT...
      Merges dry-run drafts, in files or folders, into one contract.""";
  private static final List<String> OPTIONS = List.of("--id", "--version", "--output");

  private final Map<String, String> options = new HashMap<>();
  private final List<Path> drafts = new ArrayList<>();

  private MergeDraftsCli(List<String> args) {
    for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
      String arg = rest.next();
      String[] option = arg.split("=", 2);
      if (!arg.startsWith("-")) {
        drafts.add(Path.of(arg));
      } else if (!OPTIONS.contains(option[0])) {
        throw new IllegalArgumentException(
            "unknown option " + option[0] + "; " + NearestWord.advice(option[0], OPTIONS));
      } else if (option.length == 1 && !rest.hasNext()) {
        throw new IllegalArgumentException(arg + " needs a value");
      } else {
        options.put(option[0], option.length == 2 ? option[1] : rest.next());
      }
    }
    if (drafts.isEmpty()) {
      throw new IllegalArgumentException("name at least one draft");
    }
  }

  public static void main(String[] args) {
    System.exit(
        run(
            List.of(args),
            new PrintStream(System.out, true, UTF_8),
            new PrintStream(System.err, true, UTF_8)));
  }

  static int run(List<String> args, PrintStream out, PrintStream err) {
    if (args.contains("--help") || args.contains("-h")) {
      out.println(USAGE);
      return 0;
    }
    try {
      return new MergeDraftsCli(args).merge(out, err);
    } catch (IllegalArgumentException e) {
      err.println(e.getMessage());
      err.println(USAGE);
    } catch (InvalidFileException e) {
      err.println(e.getMessage());
    }
    return 2;
  }

  private int merge(PrintStream out, PrintStream err) {
    String output = options.get("--output");
    Result result =
        DraftFiles.merge(
            drafts,
            options.getOrDefault("--id", DraftFiles.DEFAULT_ID),
            options.getOrDefault("--version", DraftFiles.DEFAULT_VERSION),
            output == null ? null : Path.of(output));
    if (result instanceof Conflicted conflicted) {
      conflicted.conflicts().forEach(err::println);
      return 1;
    }
    if (output == null && result instanceof Merged merged) {
      out.print(merged.contract().toYaml());
    }
    return 0;
  }
}
