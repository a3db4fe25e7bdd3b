package com.invaract.verification.notification.spi.delivery;

import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.UserClasses;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.SinkThreads;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes and configures a sink that a setting names by its class. */
public final class SinkLoader {
  public static final String HADOOP_SINK =
      "com.invaract.sparkadapter.notification.HadoopFsNotificationSink";

  private static final String KAFKA_SINK =
      "com.invaract.verification.notification.kafka.KafkaNotificationSink";
  private static final List<String> BUILT_IN =
      List.of(
          "com.invaract.verification.notification.LoggingNotificationSink",
          "com.invaract.verification.notification.FileNotificationSink",
          "com.invaract.verification.notification.HttpNotificationSink",
          "com.invaract.verification.notification.FanOutNotificationSink",
          HADOOP_SINK,
          KAFKA_SINK);

  private SinkLoader() {}

  /** The sink that {@code classKey} names, configured with the entries under {@code prefix}. */
  public static NotificationSink load(SinkSettings settings, String classKey, String prefix) {
    NotificationSink sink = instantiate(classKey, settings.required(classKey));
    configure(sink, classKey, prefix, settings.under(prefix));
    return sink;
  }

  static void configure(
      NotificationSink sink, String classKey, String prefix, Map<String, String> properties) {
    try {
      SinkThreads.run(() -> sink.configure(Collections.unmodifiableMap(properties)));
    } catch (BadSettingException e) {
      throw e.under(prefix);
    } catch (Exception | LinkageError e) {
      // Not attached as a cause, whose message would be printed with any secret that it quotes.
      throw fault(
          classKey,
          sink.getClass().getName(),
          "refused its properties: "
              + FailureMessages.describe(e, FailureMessages.secretsOf(properties)));
    }
  }

  static NotificationSink instantiate(String key, String name) {
    // Jars that come by --jars are known only to the context class loader.
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      return UserClasses.instantiate(name, NotificationSink.class, loader, advice(name));
    } catch (UserClasses.LoadException e) {
      throw fault(key, name, String.valueOf(e.getMessage()));
    }
  }

  private static String advice(String name) {
    if (name.equals(KAFKA_SINK)) {
      return "add the invaract-notification-kafka jar to the job";
    }
    Map<String, String> bySimpleName = new HashMap<>();
    BUILT_IN.forEach(builtIn -> bySimpleName.put(simpleName(builtIn), builtIn));
    return NearestWord.within(3, simpleName(name), bySimpleName.keySet())
        .map(bySimpleName::get)
        .filter(builtIn -> !builtIn.equals(name))
        .map(builtIn -> "did you mean " + builtIn + "?")
        .orElse("add its jar to the job");
  }

  private static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static BadSettingException fault(String key, String name, String problem) {
    return new BadSettingException(key, "names " + name + ", which " + problem);
  }
}
