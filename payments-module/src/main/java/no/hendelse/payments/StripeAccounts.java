package no.hendelse.payments;

import com.stripe.StripeClient;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.net.URI;
import java.util.Optional;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;

/** Each environment's Stripe settings. */
@ApplicationScoped
class StripeAccounts {
    void check(@Observes BusStarting start) {
        ProviderCalls.timeout();
        for (Environment environment : DataSources.environments()) {
            String mode = environment == Environment.LIVE ? "live" : "test";
            Setting key = apiKey(environment);
            if (key.find()
                    .filter(value -> !value.matches("[sr]k_" + mode + "_\\S+"))
                    .isPresent()) {
                throw key.invalid("must be a " + mode + " key, which starts with sk_" + mode + "_ or rk_" + mode + "_");
            }
            apiBase(environment);
        }
    }

    StripeClient client(Environment environment) {
        int millis = Math.toIntExact(ProviderCalls.timeout().toMillis());
        StripeClient.StripeClientBuilder client = StripeClient.builder()
                .setApiKey(apiKey(environment).require())
                .setConnectTimeout(millis)
                .setReadTimeout(millis)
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
}
