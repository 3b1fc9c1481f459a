package no.hendelse.payments;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.catalog.Money;

/** Stripe's minor units are ISO 4217's, except for a few currencies. */
final class StripeAmounts {
    /** How many more decimals Stripe counts than ISO 4217 does. */
    private static final Map<String, Integer> EXTRA_DECIMALS = Map.of("ISK", 2, "UGX", 2, "MGA", -2);

    private StripeAmounts() {}

    static long toStripe(Money money) {
        return shift(money.minor(), EXTRA_DECIMALS.getOrDefault(money.currency(), 0), money.currency());
    }

    static Money fromStripe(long amount, String currency) {
        String code = currency.toUpperCase(Locale.ROOT);
        return new Money(shift(amount, -EXTRA_DECIMALS.getOrDefault(code, 0), code), code);
    }

    private static long shift(long amount, int decimals, String currency) {
        try {
            return BigDecimal.valueOf(amount).movePointRight(decimals).longValueExact();
        } catch (ArithmeticException e) {
            throw new PermanentFailure(
                    "Stripe takes only whole " + currency + ", and " + amount + " hundredths is not whole", e);
        }
    }
}
