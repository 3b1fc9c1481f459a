package no.hendelse.payments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeAccountsTest {
    private static final Map<String, String> VALID = Map.of("hendelse.sandbox.datasource", "jdbc/sandbox");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hendelse.sandbox.stripe.api.key        | sk_live_hush | HENDELSE_SANDBOX_STRIPE_API_KEY must be a test key
            hendelse.live.stripe.api.key           | sk_test_hush | HENDELSE_LIVE_STRIPE_API_KEY must be a live key
            hendelse.provider.timeout              | 1m           | HENDELSE_PROVIDER_TIMEOUT must be
            hendelse.live.stripe.api.base          | hush         | HENDELSE_LIVE_STRIPE_API_BASE must be a URL
            """)
    void aBadSettingIsNamedAndNoSecretIsQuoted(String property, String value, String message) {
        VALID.forEach(System::setProperty);
        System.setProperty(property, value);
        try {
            assertThatThrownBy(() -> new StripeAccounts().check(new BusStarting(Environment.LIVE)))
                    .hasMessageContaining(message)
                    .hasMessageNotContaining("hush");
        } finally {
            VALID.keySet().forEach(System::clearProperty);
            System.clearProperty(property);
        }
    }

    @Test
    void anEnvironmentWithNoKeyTakesNoBookingAndNamesTheSetting() {
        assertThat(Provider.STRIPE.obstacleIn(Environment.LIVE, new Money(2000, "USD")))
                .get()
                .asString()
                .contains("is not configured in live", "HENDELSE_LIVE_STRIPE_API_KEY");
    }
}
