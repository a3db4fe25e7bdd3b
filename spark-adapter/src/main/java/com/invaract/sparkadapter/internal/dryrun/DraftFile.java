package com.invaract.sparkadapter.internal.dryrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.contract.internal.files.UserFiles;
import com.invaract.verification.internal.Explanation;
import com.invaract.verification.internal.identity.Locations;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Where the merged draft is saved: a path on the default file system, or a Hadoop URI. */
public record DraftFile(String location, Configuration hadoop) {
  void write(String yaml) throws IOException {
    Path path = new Path(location);
    FileSystem files = path.getFileSystem(hadoop);
    if (files instanceof LocalFileSystem local) {
      // Past Hadoop, whose checksum file would no longer fit once the draft is edited.
      UserFiles.write(local.pathToFile(path).toPath(), yaml);
      return;
    }
    try (OutputStream out = files.create(path, true)) {
      out.write(yaml.getBytes(UTF_8));
    }
  }

  @Override
  public String toString() {
    return Explanation.oneLine(Locations.shown(location));
  }
}
