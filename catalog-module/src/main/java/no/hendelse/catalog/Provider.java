package no.hendelse.catalog;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Setting;

/** Who collects a payment. */
public enum Provider {
    STRIPE("stripe.api.key", "stripe.webhook.secret"),
    VIPPS("vipps.client.id", "vipps.client.secret", "vipps.subscription.key", "vipps.msn", "vipps.webhook.secret"),
    /** Stands in for a real provider, in sandbox alone. */
    SIMULATOR,
    /** The tenant bills the buyer after use, and is paid at its own bank. Such a booking has no payment. */
    INVOICE;

    /** The least that Stripe charges, in the minor unit, from docs.stripe.com/currencies. For other currencies it depends on the day's rate. */
    private static final Map<String, Long> STRIPE_MINIMUMS = Map.ofEntries(
            Map.entry("AED", 200L),
            Map.entry("AUD", 50L),
            Map.entry("BRL", 50L),
            Map.entry("CAD", 50L),
            Map.entry("CHF", 50L),
            Map.entry("CZK", 1500L),
            Map.entry("DKK", 250L),
            Map.entry("EUR", 50L),
            Map.entry("GBP", 30L),
            Map.entry("HKD", 400L),
            Map.entry("HUF", 17500L),
            Map.entry("INR", 50L),
            Map.entry("JPY", 50L),
            Map.entry("MXN", 1000L),
            Map.entry("MYR", 200L),
            Map.entry("NOK", 300L),
            Map.entry("NZD", 50L),
            Map.entry("PLN", 200L),
            Map.entry("RON", 200L),
            Map.entry("SEK", 300L),
            Map.entry("SGD", 50L),
            Map.entry("THB", 1000L),
            Map.entry("USD", 50L));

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
        if (this == STRIPE && price.minor() < STRIPE_MINIMUMS.getOrDefault(price.currency(), 1L)) {
            Money least = new Money(STRIPE_MINIMUMS.getOrDefault(price.currency(), 1L), price.currency());
            return Optional.of("takes no amount under " + least.minor() + ", which is " + least);
        }
        if (this == STRIPE && price.currency().equals("MGA") && price.minor() % 100 != 0) {
            return Optional.of("takes only whole MGA, so amount must end in 00");
        }
        if (this == INVOICE && !price.currency().equals(Billing.CURRENCY)) {
            return Optional.of("takes only the currency " + Billing.CURRENCY);
        }
        if (this == SIMULATOR && environment != Environment.SANDBOX) {
            return Optional.of("exists only in sandbox");
        }
        List<String> missing = missingSettings(environment);
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("is not configured in " + environment.id() + "; set " + String.join(" and ", missing));
    }

    /** Whether it has a balance that we can ask for there. */
    public boolean hasAccountIn(Environment environment) {
        return !settings.isEmpty() && missingSettings(environment).isEmpty();
    }

    private List<String> missingSettings(Environment environment) {
        return settings.stream()
                .map(name -> Setting.of(environment, name))
                .filter(setting -> setting.find().isEmpty())
                .map(Setting::variable)
                .toList();
    }
}
