package no.hendelse.webhooks;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Setting;

/** The providers' secrets, in the settings {@code hendelse.ENV.NAME.webhook.secret}. There are several during a rotation. */
@ApplicationScoped
public class WebhookSecrets {
    void check(@Observes BusStarting start, @Any Instance<WebhookProvider> providers) {
        providers.forEach(provider -> requireApart(provider.name()));
    }

    static void requireApart(String provider) {
        if (!Collections.disjoint(of(provider, Environment.LIVE), of(provider, Environment.SANDBOX))) {
            throw setting(provider, Environment.SANDBOX)
                    .invalid("shares a secret with "
                            + setting(provider, Environment.LIVE).variable()
                            + ". The secret decides a webhook's environment, so each needs its own");
        }
    }

    static List<String> of(String provider, Environment environment) {
        return setting(provider, environment).find().stream()
                .flatMap(secrets -> Stream.of(secrets.split(",")))
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    private static Setting setting(String provider, Environment environment) {
        return Setting.of(environment, provider + ".webhook.secret");
    }
}
