package no.hendelse.invoicing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import no.hendelse.catalog.Billing;

/** How a line is taxed, with its category in EHF and its standard code in Norwegian accounts. */
enum Vat {
    STANDARD("S", 25, "3", ""),
    LOW("S", 12, "33", ""),
    EXEMPT("E", 0, "6", "Unntatt etter merverdiavgiftsloven kapittel 3"),
    /** Every line of a seller that is not registered for VAT. */
    UNREGISTERED("O", 0, "7", "Selger er ikke registrert i Merverdiavgiftsregisteret");

    final String category;
    final int percent;
    final String accountingCode;

    /** Why the line has no VAT. Empty if it has. */
    final String exemption;

    Vat(String category, int percent, String accountingCode, String exemption) {
        this.category = category;
        this.percent = percent;
        this.accountingCode = accountingCode;
        this.exemption = exemption;
    }

    /** The treatment is a {@link Billing#vat()}. */
    static Vat of(String treatment, boolean sellerIsRegistered) {
        if (!sellerIsRegistered) {
            return UNREGISTERED;
        }
        return switch (treatment) {
            case "25" -> STANDARD;
            case "12" -> LOW;
            case Billing.EXEMPT -> EXEMPT;
            default -> throw new IllegalArgumentException("'" + treatment + "' is no VAT treatment");
        };
    }

    /** An amount without the VAT that it includes, to the nearest øre. */
    long net(long gross) {
        return BigDecimal.valueOf(gross)
                .movePointRight(2)
                .divide(BigDecimal.valueOf(100 + percent), 0, RoundingMode.HALF_UP)
                .longValueExact();
    }
}
