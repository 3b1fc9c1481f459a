package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.stripe.net.Webhook;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StripeSignatureTest {
    private static final Instant SIGNED_AT = Instant.ofEpochSecond(1_700_000_000);
    private static final String BODY = "{\"id\":\"evt_1\",\"name\":\"Øya\"}";

    /** Signs with Stripe's own library, so that this test does not share a misreading with the code. */
    private static boolean isValid(String header, String body, Instant now) throws GeneralSecurityException {
        String signature = Webhook.Util.computeHmacSha256("whsec_example", "1700000000." + BODY);
        return StripeSignature.isValid(
                header.replace("GOOD", signature), body.getBytes(UTF_8), List.of("whsec_old", "whsec_example"), now);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t=1700000000,v1=GOOD", "t=1700000000,v1=00,v1=GOOD,v0=00", "v1=GOOD, t=1700000000"})
    void anyOneMatchingSignaturePasses(String header) throws GeneralSecurityException {
        assertThat(isValid(header, BODY, SIGNED_AT)).isTrue();
        assertThat(isValid(header, BODY + " ", SIGNED_AT)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "t",
                "t=abc,v1=GOOD",
                "v1=GOOD",
                "t=1700000000",
                "t=1700000000,v0=GOOD",
                "t=1700000001,v1=GOOD"
            })
    void aMalformedHeaderFailsWithoutThrowing(String header) throws GeneralSecurityException {
        assertThat(isValid(header, BODY, SIGNED_AT)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"300, true", "301, false", "-300, true", "-301, false"})
    void theTimeMayBeFiveMinutesOffEitherWay(long seconds, boolean valid) throws GeneralSecurityException {
        assertThat(isValid("t=1700000000,v1=GOOD", BODY, SIGNED_AT.plusSeconds(seconds)))
                .isEqualTo(valid);
    }
}
