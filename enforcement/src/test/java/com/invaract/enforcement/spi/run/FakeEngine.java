package com.invaract.enforcement.spi.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.contract.DataType.Member;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.enforcement.spi.Settings;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.spi.Capability;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An engine whose files are in memory, and whose settings are spelled {@code --fake-key}. */
final class FakeEngine implements Engine, Engine.JobFiles {
  final Map<String, String> files = new HashMap<>();
  final Map<Capability, String> lacking = new HashMap<>();
  final List<String> failures = new ArrayList<>();
  final Map<String, IOException> unreadable = new HashMap<>();
  final Map<String, String> environment = new HashMap<>();
  String applicationName = "nightly load";
  private Settings settings;

  /** Each setting is {@code key=value}. */
  FakeEngine with(String... pairs) {
    Map<String, String> given = new HashMap<>();
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      given.put(parts[0], parts[1]);
    }
    settings =
        PinnedSettings.over(new Settings(given, key -> "--fake-" + key, List.of()), environment);
    return this;
  }

  @Override
  public String name() {
    return "Fake";
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public JobInfo job(String jobId, Map<String, String> attributes) {
    return new JobInfo("fake", "1", jobId, "run-1", applicationName, null, 0, Map.of(), attributes);
  }

  @Override
  public JobFiles files() {
    return this;
  }

  @Override
  public String defaultCatalog() {
    return "main";
  }

  @Override
  public Optional<List<Member>> columnsOf(CatalogIdentity table) {
    return Optional.empty();
  }

  @Override
  public Map<Capability, String> lacking() {
    return lacking;
  }

  @Override
  public Optional<String> whyNoCheckOnly() {
    return Optional.empty();
  }

  @Override
  public boolean reportsCompletions() {
    return true;
  }

  @Override
  public String fitRejection(String message, List<Violation> findings) {
    return message;
  }

  @Override
  public void failJob(String message) {
    failures.add(message);
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public boolean isDirectory(String path) {
    return files.keySet().stream().anyMatch(file -> file.startsWith(path.replaceFirst("/?$", "/")));
  }

  @Override
  public String defaultRoot() {
    return "file:";
  }

  @Override
  public void save(String file, String text) {
    files.put(file, text);
  }

  @Override
  public InputStream open(String file) throws IOException {
    if (unreadable.containsKey(file)) {
      throw unreadable.get(file);
    }
    if (!files.containsKey(file)) {
      throw new FileNotFoundException(file);
    }
    return new ByteArrayInputStream(files.get(file).getBytes(UTF_8));
  }
}
