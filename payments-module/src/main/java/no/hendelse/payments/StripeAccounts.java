package no.hendelse.payments;

import com.stripe.StripeClient;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.net.URI;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;

/** Each environment's Stripe settings. */
@ApplicationScoped
class StripeAccounts {
    private static final int CONNECT_MILLIS = 5_000;
    private static final int READ_MILLIS = 20_000;

    void check(@Observes BusStarting start) {
        Set<String> secrets = new HashSet<>();
        for (Environment environment : DataSources.environments()) {
            String mode = environment == Environment.LIVE ? "live" : "test";
            Setting key = apiKey(environment);
            if (key.find()
                    .filter(value -> !value.matches("[sr]k_" + mode + "_\\S+"))
                    .isPresent()) {
                throw key.invalid("must be a " + mode + " key, which starts with sk_" + mode + "_ or rk_" + mode + "_");
            }
            apiBase(environment);
            if (!Collections.disjoint(secrets, webhookSecrets(environment))) {
                throw webhookSecret(environment)
                        .invalid("shares a secret with "
                                + webhookSecret(Environment.LIVE).variable()
                                + ". The secret decides a webhook's environment, so each needs its own");
            }
            secrets.addAll(webhookSecrets(environment));
        }
    }

    /** More than one while a secret is being rotated. */
    List<String> webhookSecrets(Environment environment) {
        return webhookSecret(environment).find().stream()
                .flatMap(secrets -> Stream.of(secrets.split(",")))
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    StripeClient client(Environment environment) {
        StripeClient.StripeClientBuilder client = StripeClient.builder()
                .setApiKey(apiKey(environment).require())
                .setConnectTimeout(CONNECT_MILLIS)
                .setReadTimeout(READ_MILLIS)
                // The bus does the retrying.
                .setMaxNetworkRetries(0);
        apiBase(environment).ifPresent(base -> client.setApiBase(base.toString()));
        return client.build();
    }

    private static Setting apiKey(Environment environment) {
        return Setting.of(environment, "stripe.api.key");
    }

    private static Optional<URI> apiBase(Environment environment) {
        return Setting.of(environment, "stripe.api.base").findUrl();
    }

    private static Setting webhookSecret(Environment environment) {
        return Setting.of(environment, "stripe.webhook.secret");
    }
}
