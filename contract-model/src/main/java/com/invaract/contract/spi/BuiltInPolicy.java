package com.invaract.contract.spi;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The policy types that need no custom verifier, and the keys that each takes. */
public enum BuiltInPolicy {
  REQUIRE_CATALOG,
  REQUIRE_FIELD,
  FIELD_NAMING_CONVENTION,
  REQUIRE_FORMAT,
  REQUIRE_DATASET_DESCRIPTION,
  REQUIRE_DATASET_TYPE,
  REQUIRE_ABSOLUTE_LOCATION,
  REQUIRE_EXTENSION,
  REQUIRE_EXTENSION_IF;

  public static Optional<BuiltInPolicy> named(String type) {
    return Arrays.stream(values()).filter(known -> known.type().equalsIgnoreCase(type)).findFirst();
  }

  public String type() {
    return name().toLowerCase(Locale.ROOT);
  }

  public List<String> requiredKeys() {
    return switch (this) {
      case REQUIRE_FIELD -> List.of("name");
      case FIELD_NAMING_CONVENTION -> List.of("pattern");
      case REQUIRE_FORMAT -> List.of("formats");
      case REQUIRE_EXTENSION -> List.of("key");
      case REQUIRE_EXTENSION_IF -> List.of("ifKey", "thenKey");
      default -> List.of();
    };
  }

  public List<String> optionalKeys() {
    return switch (this) {
      case REQUIRE_CATALOG -> List.of("technology");
      case REQUIRE_FIELD -> List.of("fieldType");
      case REQUIRE_DATASET_TYPE -> List.of("types");
      case REQUIRE_EXTENSION -> List.of("value");
      case REQUIRE_EXTENSION_IF -> List.of("ifValue", "thenValue");
      default -> List.of();
    };
  }
}
