package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import no.hendelse.webhooks.WebhookRequest;
import org.junit.jupiter.api.Test;

/** The values are the example in Vipps MobilePay's guide to request authentication (vippsas/webhooks-api, MIT licence). */
class VippsWebhookTest {
    private static final String SECRET =
            "A0+AeKBRG2KRGvnNwJpQlb6IJFk48CKXCIcrLoHncVJKDILsQSxS6NWCccwWm6r6FhGKhiHTBsG2wo/xU6FY/A==";
    private static final String URL = "https://webhook.site/e2cee29b-012e-4f1d-8ef4-e95fd74a7a63";
    private static final String BODY = "{\"some-unique-content\":\"ee6e441b-cc4a-46f8-895d-a5af79bcc233/hello-world\"}";
    private static final Map<String, String> HEADERS = Map.of(
            "x-ms-date", "Thu, 30 Mar 2023 08:38:32 GMT",
            "x-ms-content-sha256", "lNlsp1XA03N34HrQsVzPgJKtC+r7l/RBF4V3JQUWMj4=",
            "Authorization",
                    "HMAC-SHA256 SignedHeaders=x-ms-date;host;x-ms-content-sha256&Signature=agAiSyogQbDHpeucoNwYz+yAr5nJ+v+zasdkSbqzv+U=");

    private static boolean verifies(String body, String secret, String url) {
        return VippsWebhook.isSigned(new WebhookRequest(body.getBytes(UTF_8), HEADERS::get), secret, URI.create(url));
    }

    @Test
    void thePublishedExampleVerifiesWithOrWithoutItsDefaultPort() {
        assertThat(verifies(BODY, SECRET, URL)).isTrue();
        assertThat(verifies(BODY, SECRET, URL.replace(".site", ".site:443"))).isTrue();
    }

    @Test
    void anotherBodySecretOrAddressDoesNot() {
        assertThat(verifies(BODY + " ", SECRET, URL)).isFalse();
        assertThat(verifies(BODY, SECRET + "x", URL)).isFalse();
        assertThat(verifies(BODY, SECRET, URL + "x")).isFalse();
        assertThat(verifies(BODY, SECRET, URL.replace(".site", ".site:8443"))).isFalse();
    }
}
