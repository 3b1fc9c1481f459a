package no.hendelse.catalog;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Setting;

/** Who collects a payment. */
public enum Provider {
    STRIPE("stripe.api.key", "stripe.webhook.secret"),
    VIPPS("vipps.client.id", "vipps.client.secret", "vipps.subscription.key", "vipps.msn", "vipps.webhook.secret"),
    /** Stands in for a real provider, in sandbox alone. */
    SIMULATOR;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> settings;

    Provider(String... settings) {
        this.settings = List.of(settings);
    }

    /** The name in the API and in the books. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Why a payment in this currency could not be completed with this provider there, if it could not. */
    public Optional<String> obstacleIn(Environment environment, String currency) {
        if (this == VIPPS && !List.of("NOK", "DKK", "EUR").contains(currency)) {
            return Optional.of("takes only the currency NOK, DKK or EUR");
        }
        if (this == SIMULATOR && environment != Environment.SANDBOX) {
            return Optional.of("exists only in sandbox");
        }
        List<String> missing = settings.stream()
                .map(name -> Setting.of(environment, name))
                .filter(setting -> setting.find().isEmpty())
                .map(Setting::variable)
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("is not configured in " + environment.id() + "; set " + String.join(" and ", missing));
    }
}
