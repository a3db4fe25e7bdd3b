package com.invaract.verification.notification.spi;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the HTTP sink's settings into a request. No fault quotes a URL or a header's value. */
final class HttpRequests {
  private static final String URL = "url";
  private static final String TOKEN_ENV = "bearerTokenEnv";
  private static final String HEADER = "header.";
  private static final String AUTHORIZATION = "Authorization";
  private static final Pattern PRINTABLE = Pattern.compile("[\\t\\x20-\\x7e]*");

  /** What is plainly a variable's name, and not a token that was pasted in its place. */
  private static final Pattern VARIABLE = Pattern.compile("[A-Z_][A-Z0-9_]*");

  private HttpRequests() {}

  /** A request that lacks only its body. */
  static HttpRequest template(
      SinkSettings settings, Function<String, @Nullable String> environment) {
    URI url = url(settings.required(URL));
    String userInfo = url.getRawUserInfo();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
                userInfo == null ? url : URI.create(url.toString().replaceFirst("//[^@]*@", "//")))
            .timeout(Duration.ofMillis(settings.integer("timeoutMs", 1, 5000)))
            .header("Content-Type", "application/json");
    List<String> authorizedBy = new ArrayList<>();
    if (userInfo != null) {
      set(request, URL, AUTHORIZATION, basic(userInfo));
      authorizedBy.add("the URL's credentials");
    }
    settings
        .under(HEADER)
        .forEach(
            (name, value) -> {
              set(request, HEADER + name, name, value.strip());
              if (name.equalsIgnoreCase(AUTHORIZATION)) {
                claim(authorizedBy, HEADER + name);
              }
            });
    if (settings.has(TOKEN_ENV)) {
      claim(authorizedBy, TOKEN_ENV);
      set(
          request,
          TOKEN_ENV,
          AUTHORIZATION,
          "Bearer " + token(settings.required(TOKEN_ENV), environment));
    }
    return request.build();
  }

  private static URI url(String text) {
    URI url;
    try {
      url = new URI(text).parseServerAuthority();
    } catch (URISyntaxException e) {
      throw new BadSettingException(
          URL, "is not a valid URL: " + e.getReason() + " at index " + e.getIndex());
    }
    boolean http =
        "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
    if (!http || url.getHost() == null) {
      throw new BadSettingException(URL, "must start with http:// or https:// and a host");
    }
    if (url.getPort() > 0xFFFF) {
      throw new BadSettingException(URL, "has a port above 65535");
    }
    return url;
  }

  private static String basic(String rawUserInfo) {
    String pair = URLDecoder.decode(rawUserInfo.replace("+", "%2B"), StandardCharsets.UTF_8);
    return "Basic "
        + Base64.getEncoder()
            .encodeToString(
                (rawUserInfo.contains(":") ? pair : pair + ":").getBytes(StandardCharsets.UTF_8));
  }

  private static String token(String variable, Function<String, @Nullable String> environment) {
    String token = environment.apply(variable);
    if (token == null || token.isBlank()) {
      throw new BadSettingException(
          TOKEN_ENV,
          VARIABLE.matcher(variable).matches()
              ? "names the environment variable " + variable + ", which is not set"
              : "names no environment variable that is set; it takes the variable's name, not the token");
    }
    return token.strip();
  }

  private static void claim(List<String> authorizedBy, String key) {
    if (!authorizedBy.isEmpty()) {
      throw new BadSettingException(
          key, "and " + authorizedBy.get(0) + " both set the Authorization header; keep one");
    }
    authorizedBy.add(key);
  }

  private static void set(HttpRequest.Builder request, String key, String name, String value) {
    if (!PRINTABLE.matcher(value).matches()) {
      throw new BadSettingException(key, "gives a header value that is not printable ASCII");
    }
    try {
      request.setHeader(name, value);
    } catch (IllegalArgumentException e) {
      throw new BadSettingException(key, "is not a header name that can be sent");
    }
  }
}
