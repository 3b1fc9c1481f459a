package no.hendelse.payments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.catalog.Money;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeAmountsTest {
    @ParameterizedTest
    @CsvSource({"NOK, 1250, 1250", "JPY, 1250, 1250", "KWD, 1250, 1250", "ISK, 5, 500", "UGX, 5, 500", "MGA, 500, 5"})
    void amountsGoToStripesUnitAndBack(String currency, long ours, long stripes) {
        assertThat(StripeAmounts.toStripe(new Money(ours, currency))).isEqualTo(stripes);
        assertThat(StripeAmounts.fromStripe(stripes, currency.toLowerCase(Locale.ROOT)))
                .isEqualTo(new Money(ours, currency));
    }

    @Test
    void anAmountIsNeverRounded() {
        assertThatThrownBy(() -> StripeAmounts.toStripe(new Money(550, "MGA"))).isInstanceOf(PermanentFailure.class);
        assertThatThrownBy(() -> StripeAmounts.fromStripe(550, "isk")).isInstanceOf(PermanentFailure.class);
    }
}
