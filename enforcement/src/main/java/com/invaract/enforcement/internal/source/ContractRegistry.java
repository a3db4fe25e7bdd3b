package com.invaract.enforcement.internal.source;

import com.invaract.enforcement.internal.source.ContractLookup.Absent;
import com.invaract.enforcement.internal.source.ContractLookup.Located;
import com.invaract.enforcement.internal.source.ContractLookup.Unreachable;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.notification.spi.RetryPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Optional;

/** The HTTP service, or tree of static files, behind {@code registry://id@version}. */
record ContractRegistry(Engine engine) {
  private static final String SCHEME = "registry:";
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
  private static final RetryPolicy RETRIES = new RetryPolicy(3, 500, 2, RetryPolicy.DEFAULT_MAX_MS);

  static boolean isReference(String contract) {
    return contract.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  /** No message quotes a setting at fault, which may hold a secret that was put in its place. */
  ContractLookup fetch(String reference) {
    Settings settings = engine.settings();
    RegistryReference asked = RegistryReference.parse(reference).orElse(null);
    if (asked == null) {
      return new Unreachable(
          settings.spell(Text.CONTRACT)
              + " must be registry://id@version or registry://id, in letters, digits, _ . + and -");
    }
    Optional<URI> address =
        settings.get(Text.REGISTRY_URL).flatMap(base -> address(base, asked.path()));
    if (address.isEmpty()) {
      return new Unreachable(
          "%s needs %s: an http or https URL without a user, a query or a fragment"
              .formatted(reference, settings.spell(Text.REGISTRY_URL)));
    }
    HttpRequest.Builder request = HttpRequest.newBuilder(address.get()).timeout(TIME_LIMIT);
    Optional<String> variable = settings.get(Text.REGISTRY_TOKEN_ENV);
    if (variable.isPresent()) {
      String token = engine.environment().getOrDefault(variable.get(), "").strip();
      if (!token.matches("\\p{Graph}+")) {
        return new Unreachable(
            settings.spell(Text.REGISTRY_TOKEN_ENV)
                + " must name an environment variable that is set, and holds only the token");
      }
      request.header("Authorization", "Bearer " + token);
    }
    return download(reference, asked, request.build());
  }

  private ContractLookup download(String reference, RegistryReference asked, HttpRequest request) {
    URI where = request.uri();
    try {
      return new RegistryDownload(request, RETRIES)
          .content()
          .<ContractLookup>map(
              content -> Located.holding(reference, content, this::pointedAt).answering(asked))
          .orElseGet(() -> new Absent("the registry has no " + reference + " at " + where));
    } catch (IOException e) {
      return new Unreachable(reference + " can't be fetched from " + where + ": " + e.getMessage());
    }
  }

  private InputStream pointedAt(String file) throws IOException {
    if (isReference(file)) {
      throw new IOException("a contract in a registry needs the absolute path or URI of this file");
    }
    return engine.files().open(file);
  }

  private static Optional<URI> address(String base, String path) {
    try {
      return Optional.of(new URI(new URI(base.replaceFirst("/?$", "/") + path).toASCIIString()))
          .filter(uri -> String.valueOf(uri.getScheme()).matches("(?i)https?"))
          .filter(uri -> uri.getHost() != null && uri.getRawUserInfo() == null)
          .filter(uri -> uri.getRawQuery() == null && uri.getRawFragment() == null);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
