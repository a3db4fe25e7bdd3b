package com.invaract.cli.internal.report;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Reads the drafts that events carry. */
final class EventDrafts {
  private static final String DRAFT = "draft";

  private EventDrafts() {}

  /** Throws {@code InvalidFileException} for one that can't be read. */
  static Contract parse(String yaml) {
    return ContractParser.using(name -> open(name, yaml)).read(DRAFT);
  }

  /** An event must not make a command open a file, as an {@code odcs} key in its draft would. */
  private static InputStream open(String name, String yaml) throws IOException {
    if (!name.equals(DRAFT)) {
      throw new IOException("a draft can't refer to another file");
    }
    return new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8));
  }
}
