package com.invaract.verification.internal.fingerprint;

import com.invaract.contract.spi.Sha256;
import com.invaract.verification.Fingerprints;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;

/** Builds one SHA-256 from parts. Each has a length prefix, so their boundaries count too. */
final class Hasher {
  private static final int VERSION = 1;

  private final MessageDigest digest = Sha256.newDigest();
  private byte[] buffer = new byte[1024];
  private int size;

  static Fingerprints.Hash published(byte[] hash) {
    return new Fingerprints.Hash(VERSION, Sha256.ALGORITHM, HexFormat.of().formatHex(hash));
  }

  /** Starts a hash, which may be nested in another. Pass the result to {@link #end}. */
  int begin() {
    return size;
  }

  byte[] end(int start) {
    digest.update(buffer, start, size - start);
    size = start;
    return digest.digest();
  }

  void add(int number) {
    reserve(Integer.BYTES);
    for (int shift = 24; shift >= 0; shift -= 8) {
      buffer[size++] = (byte) (number >>> shift);
    }
  }

  void add(String text) {
    add(text.getBytes(StandardCharsets.UTF_8));
  }

  void add(byte[] bytes) {
    add(bytes.length);
    reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, size, bytes.length);
    size += bytes.length;
  }

  /** The hash of a label and these hashes. */
  byte[] of(String label, byte[]... parts) {
    int start = begin();
    add(label);
    for (byte[] part : parts) {
      add(part);
    }
    return end(start);
  }

  private void reserve(int more) {
    if (size + more > buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * (size + more));
    }
  }
}
