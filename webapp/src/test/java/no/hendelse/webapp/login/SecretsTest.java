package no.hendelse.webapp.login;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    private static final Map<String, String> VALID = Map.of(
            "hendelse.admin.password", "hush",
            "hendelse.secret.key", "hush".repeat(8),
            "hendelse.live.token", "hush-live",
            "hendelse.sandbox.token", "hush-sandbox");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hendelse.sandbox.token   | hush-live          | HENDELSE_SANDBOX_TOKEN is the same as HENDELSE_LIVE_TOKEN
            hendelse.secret.key      | hush               | HENDELSE_SECRET_KEY must have at least 32 characters
            hendelse.public.url      | me:hush@example.com | HENDELSE_PUBLIC_URL must be a URL
            hendelse.trusted.proxies | ::1, proxy.example | HENDELSE_TRUSTED_PROXIES is not valid: 'proxy.example'
            """)
    void aBadSettingIsNamedAndNoSecretIsQuoted(String property, String value, String message) {
        VALID.forEach(System::setProperty);
        System.setProperty(property, value);
        try {
            assertThatThrownBy(() -> new Secrets().check(new BusStarting(Environment.LIVE)))
                    .hasMessageContaining(message)
                    .hasMessageNotContaining("hush");
        } finally {
            VALID.keySet().forEach(System::clearProperty);
            System.clearProperty(property);
        }
    }
}
