package com.invaract.verification.notification.kafka.internal;

import java.security.Provider;
import java.security.Security;
import java.util.Map;
import javax.security.auth.callback.CallbackHandler;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslClientFactory;
import javax.security.sasl.SaslException;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerSaslClient.OAuthBearerSaslClientFactory;
import org.apache.kafka.common.security.scram.internals.ScramSaslClient.ScramSaslClientFactory;
import org.jspecify.annotations.Nullable;

/**
 * Kafka registers its SASL mechanisms for the whole JVM under fixed names, so the first copy of
 * kafka-clients to log in would serve both copies, and fail the other one's callbacks. The build
 * therefore puts this class in the place of the relocated copy's providers. It serves only that
 * copy, and passes any other login on to the next provider.
 */
public final class RelocatedSaslProvider extends Provider {
  private static final long serialVersionUID = 1L;

  private RelocatedSaslProvider() {
    // Two class loaders may each have this jar.
    super(
        "Invaract SASL " + System.identityHashCode(RelocatedSaslProvider.class),
        "1",
        "SASL clients for Invaract's Kafka sink");
    offer(new ScramSaslClientFactory());
    offer(new OAuthBearerSaslClientFactory());
  }

  /** Called by the relocated login modules. It goes first, as Kafka's providers pass nothing on. */
  public static void initialize() {
    Security.insertProviderAt(new RelocatedSaslProvider(), 1);
  }

  private void offer(SaslClientFactory kafka) {
    for (String mechanism : kafka.getMechanismNames(Map.of())) {
      putService(
          new Service(this, "SaslClientFactory", mechanism, OwnLogins.class.getName(), null, null) {
            @Override
            public Object newInstance(Object unused) {
              return new OwnLogins(kafka);
            }
          });
    }
  }

  private record OwnLogins(SaslClientFactory kafka) implements SaslClientFactory {
    @Override
    public @Nullable SaslClient createSaslClient(
        String[] mechanisms,
        String authorizationId,
        String protocol,
        String server,
        Map<String, ?> properties,
        CallbackHandler handler)
        throws SaslException {
      return handler instanceof AuthenticateCallbackHandler
          ? kafka.createSaslClient(
              mechanisms, authorizationId, protocol, server, properties, handler)
          : null;
    }

    @Override
    public String[] getMechanismNames(Map<String, ?> properties) {
      return kafka.getMechanismNames(properties);
    }
  }
}
