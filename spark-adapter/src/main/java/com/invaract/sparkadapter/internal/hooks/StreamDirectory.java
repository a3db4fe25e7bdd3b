package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A directory that a stream's start may have made. Its text holds no credentials. */
record StreamDirectory(Path path, DatasetResolver datasets) {
  StreamDirectory child(String name) {
    return new StreamDirectory(new Path(path, name), datasets);
  }

  /** The names in it. Empty when there is no such directory. */
  Optional<Set<String>> entries() throws IOException {
    try {
      return Optional.of(
          Arrays.stream(files().listStatus(path))
              .map(entry -> entry.getPath().getName())
              .collect(Collectors.toSet()));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  boolean isEmpty() throws IOException {
    return entries().filter(Set::isEmpty).isPresent();
  }

  /** The file system refuses if anything has arrived in it since it was listed. */
  void deleteIfEmpty() throws IOException {
    if (isEmpty() && !files().delete(path, false)) {
      throw new IOException("The file system didn't delete " + this);
    }
  }

  FileSystem files() throws IOException {
    return path.getFileSystem(datasets.session().sessionState().newHadoopConf());
  }

  @Override
  public String toString() {
    return datasets.storage().of(path.toUri()).toString();
  }
}
