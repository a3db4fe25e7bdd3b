package com.invaract.contract;

import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.policy.PolicyFileReader;
import com.invaract.contract.internal.yaml.YamlReader;
import com.invaract.contract.spi.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads organizational policies from YAML or JSON. Every method returns a valid policy, or throws
 * an {@link InvalidFileException} that holds all of the file's faults.
 */
public final class OrgPolicyParser {
  private final FileOpener opener;

  private OrgPolicyParser(FileOpener opener) {
    this.opener = opener;
  }

  public static OrgPolicy parse(Path file) {
    return using(name -> Files.newInputStream(file)).read(file.toString());
  }

  /** Errors name {@code fileName} as their file. */
  public static OrgPolicy parse(String text, String fileName) {
    return PolicyFileReader.read(YamlReader.read(text, fileName, new ProblemCollector()));
  }

  /** A parser that reaches files through {@code opener}. */
  public static OrgPolicyParser using(FileOpener opener) {
    return new OrgPolicyParser(opener);
  }

  public OrgPolicy read(String file) {
    return parse(TextFiles.read(opener, file), file);
  }
}
