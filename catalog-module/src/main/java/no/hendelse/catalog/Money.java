package no.hendelse.catalog;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An amount in the currency's minor unit, as ISO 4217 defines it: 1250 NOK is 12.50 kroner, 1250 JPY is 1250 yen.
 *
 * @param currency the code in capitals
 */
public record Money(long minor, String currency) {
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .filter(known -> known.getDefaultFractionDigits() >= 0)
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());

    /** Throws {@link IllegalArgumentException} if the code is not that of an ISO 4217 currency. */
    public Money {
        if (!CODES.contains(currency)) {
            throw new IllegalArgumentException("currency must be an ISO 4217 code such as NOK, not '" + currency + "'");
        }
    }

    public Money negated() {
        return new Money(-minor, currency);
    }

    public Money abs() {
        return new Money(Math.abs(minor), currency);
    }

    /** In the major unit, such as 12.50. */
    public BigDecimal major() {
        return BigDecimal.valueOf(minor, Currency.getInstance(currency).getDefaultFractionDigits());
    }

    @Override
    public String toString() {
        return major().toPlainString() + " " + currency;
    }
}
