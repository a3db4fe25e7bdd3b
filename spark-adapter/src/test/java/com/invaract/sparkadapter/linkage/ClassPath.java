package com.invaract.sparkadapter.linkage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.xbean.asm9.Opcodes;

/** The class files of some jars and directories, and of the JDK. No class is loaded. */
final class ClassPath implements AutoCloseable {
  private final URLClassLoader files;
  private final Map<String, Optional<ClassShape>> shapes = new HashMap<>();

  ClassPath(List<Path> entries) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : entries) {
      urls.add(entry.toUri().toURL());
    }
    files = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  Optional<byte[]> bytes(String name) {
    try (InputStream in = files.getResourceAsStream(name + ".class")) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Optional<ClassShape> find(String name) {
    return shapes.computeIfAbsent(name, key -> bytes(key).map(ClassShape::read));
  }

  /** The class, its superclasses, and then their interfaces: the order of the JVM's own search. */
  List<ClassShape> lineage(String name) {
    Map<String, ClassShape> found = new LinkedHashMap<>();
    collect(name, found);
    List<ClassShape> all = new ArrayList<>(found.values());
    all.sort((a, b) -> Boolean.compare(comesLate(a, name), comesLate(b, name)));
    return all;
  }

  private static boolean comesLate(ClassShape type, String start) {
    return type.is(Opcodes.ACC_INTERFACE) && !type.name().equals(start);
  }

  private void collect(String name, Map<String, ClassShape> found) {
    find(name)
        .filter(type -> found.putIfAbsent(name, type) == null)
        .ifPresent(type -> type.supertypes().forEach(above -> collect(above, found)));
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
