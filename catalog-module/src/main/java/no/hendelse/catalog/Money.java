package no.hendelse.catalog;

import java.math.BigDecimal;
import java.util.Currency;

/**
 * An amount in the currency's minor unit, as ISO 4217 defines it: 1250 NOK is 12.50 kroner, 1250 JPY is 1250 yen.
 *
 * @param currency the code in capitals
 */
public record Money(long minor, String currency) {
    /** Throws {@link IllegalArgumentException} if the code is not that of an ISO 4217 currency. */
    public Money {
        if (Currency.getInstance(currency).getDefaultFractionDigits() < 0) {
            throw new IllegalArgumentException(currency + " is no currency to pay in");
        }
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
