package com.invaract.contract;

import java.io.IOException;
import java.io.InputStream;

/** Reaches a file by the name that the user gave it, which may be a path or a URI. */
@FunctionalInterface
public interface FileOpener {
  /** The caller closes the stream. */
  InputStream open(String file) throws IOException;
}
