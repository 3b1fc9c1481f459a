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

    /** A sales unit at Vipps takes the currency of its own market alone. */
    public static String vippsCurrency(Environment environment) {
        Setting setting = Setting.of(environment, "vipps.currency");
        String currency = setting.find().orElse("NOK").toUpperCase(Locale.ROOT);
        if (!List.of("NOK", "DKK", "EUR").contains(currency)) {
            throw setting.invalid("must be NOK, DKK or EUR");
        }
        return currency;
    }

    /** Why this price could not be paid with this provider there, if it could not. */
    public Optional<String> obstacleIn(Environment environment, Money price) {
        if (this == VIPPS && !price.currency().equals(vippsCurrency(environment))) {
            return Optional.of("takes only the currency " + vippsCurrency(environment) + " in " + environment.id());
        }
        if (this == VIPPS && price.currency().equals("NOK") && price.minor() < 100) {
            return Optional.of("takes no amount under 100, which is 1.00 NOK");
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
