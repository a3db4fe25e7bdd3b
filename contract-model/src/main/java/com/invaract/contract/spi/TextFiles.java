package com.invaract.contract.spi;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.FileOpener;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads the text of a file as editors save it. Every failure is an InvalidFileException. */
public final class TextFiles {
  public static final int MAX_BYTES = 16 * 1024 * 1024;

  /** Opens paths and {@code file:} URIs. */
  public static final FileOpener LOCAL = TextFiles::openLocal;

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private TextFiles() {}

  public static String read(FileOpener opener, String file) {
    try (InputStream in = opener.open(file)) {
      return read(in, file);
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(file, e);
    }
  }

  /** UTF-8, UTF-16 or UTF-32, without its byte order mark. The stream is left open. */
  public static String read(InputStream in, String fileName) {
    byte[] bytes;
    try {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw unreadable(fileName, e);
    }
    if (bytes.length > MAX_BYTES) {
      throw tooLarge(fileName);
    }
    YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(withMark(bytes)));
    StringWriter text = new StringWriter();
    try (reader) {
      reader.transferTo(text);
    } catch (IOException malformed) {
      Charset charset = reader.getEncoding();
      IntStream readable = new String(bytes, charset).chars().takeWhile(c -> c != 0xFFFD);
      int line = 1 + (int) readable.filter(c -> c == '\n').count();
      throw fault(fileName, line, "this line is not " + charset + " text; save the file as UTF-8");
    }
    return checked(text.toString(), fileName);
  }

  /** Text that was read by other means, held to the same limit and without a byte order mark. */
  public static String checked(String text, String fileName) {
    if (text.length() > MAX_BYTES) {
      throw tooLarge(fileName);
    }
    int start = 0;
    while (start < text.length() && text.charAt(start) == BYTE_ORDER_MARK) {
      start++;
    }
    return text.substring(start);
  }

  public static InvalidFileException fault(String fileName, int line, String message) {
    return new InvalidFileException(
        List.of(Problem.error(new Position(Quoted.bare(fileName), line), message)));
  }

  /** The reader needs a byte order mark, but YAML also allows UTF-16 and UTF-32 without one. */
  private static byte[] withMark(byte[] bytes) {
    String start = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
    String mark32 =
        start.matches("000000..") ? "0000feff" : start.matches("..000000") ? "fffe0000" : "";
    String mark16 =
        start.matches("00(?!00).+") ? "feff" : start.matches("(?!00)..00.*") ? "fffe" : "";
    byte[] mark = HexFormat.of().parseHex(mark32.isEmpty() ? mark16 : mark32);
    return ByteBuffer.allocate(mark.length + bytes.length).put(mark).put(bytes).array();
  }

  private static InputStream openLocal(String file) throws IOException {
    if (file.regionMatches(true, 0, "file:", 0, "file:".length())) {
      return Files.newInputStream(Path.of(URI.create(file.replace(" ", "%20"))));
    }
    if (file.contains("://")) {
      throw new IOException("only local files can be read here");
    }
    return Files.newInputStream(Path.of(file));
  }

  private static InvalidFileException tooLarge(String fileName) {
    return fault(fileName, 0, "the file is larger than the limit of 16 MB");
  }

  private static InvalidFileException unreadable(String file, Exception e) {
    String reason = Quoted.bare(requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()));
    return fault(file, 0, "the file can't be read: " + plainReason(e, reason));
  }

  /** Puts the two failures whose message is only a file name into words. */
  static String plainReason(Exception e, String otherwise) {
    if (e instanceof NoSuchFileException) {
      return "no such file";
    }
    return e instanceof AccessDeniedException ? "permission denied" : otherwise;
  }
}
