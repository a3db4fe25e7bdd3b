package com.invaract.cli.internal.report;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.contract.Position;
import com.invaract.contract.spi.UserFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens event files in whatever encoding and compression they were saved. */
final class EventFiles {
  private EventFiles() {}

  /** Reads a file, or standard input for {@code -}. */
  static void read(Path file, EventScanner.Listener listener) {
    String name = file.toString();
    try (InputStream raw = name.equals("-") ? System.in : Files.newInputStream(file)) {
      PushbackInputStream in = new PushbackInputStream(raw, 2);
      if (firstTwoBytes(in) == 0x1f8b) {
        in = new PushbackInputStream(new GZIPInputStream(in, 8192), 2);
      }
      Charset charset =
          switch (firstTwoBytes(in)) {
            case 0xfeff, 0xfffe -> UTF_16;
            case '{' -> UTF_16BE;
            case '{' << 8 -> UTF_16LE;
            default -> UTF_8;
          };
      new EventScanner(name, listener).scan(new InputStreamReader(in, charset));
    } catch (EOFException | ZipException e) {
      listener
          .skipped()
          .accept("the rest of a gzip file that is cut short or damaged", new Position(name, 0));
    } catch (IOException e) {
      throw UserFiles.failure(file, "read", e);
    }
  }

  private static int firstTwoBytes(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(2);
    in.unread(head);
    return head.length < 2 ? -1 : ((head[0] & 0xff) << 8) | (head[1] & 0xff);
  }
}
