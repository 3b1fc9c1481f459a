package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import no.hendelse.http.Hmac;

class StripeSignaturePropertiesTest {
    private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);
    private static final List<String> SECRETS = List.of("whsec_a");

    private static String header(byte[] body) {
        return "t=1800000000,v1="
                + HexFormat.of().formatHex(Hmac.sha256("whsec_a".getBytes(UTF_8), "1800000000.".getBytes(UTF_8), body));
    }

    @Property(seed = "1", tries = 300)
    void anyBytesVerifyUntilOneBitChanges(@ForAll @Size(min = 1) byte[] body, @ForAll @IntRange int bit) {
        String header = header(body);
        assertThat(StripeSignature.isValid(header, body, SECRETS, NOW)).isTrue();

        body[bit / 8 % body.length] ^= (byte) (1 << (bit % 8));

        assertThat(StripeSignature.isValid(header, body, SECRETS, NOW)).isFalse();
    }

    @Property(seed = "2")
    void aGarbledHeaderIsRefusedAndThrowsNothing(
            @ForAll @Chars({'t', 'v', '1', '9', '=', ',', ' ', '-', '\0'}) String header) {
        assertThat(StripeSignature.isValid(header, new byte[0], SECRETS, NOW)).isFalse();
        assertThat(StripeSignature.isValid("t=1800000000," + header, new byte[0], SECRETS, NOW))
                .isFalse();
    }
}
