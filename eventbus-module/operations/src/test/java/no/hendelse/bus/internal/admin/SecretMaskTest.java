package no.hendelse.bus.internal.admin;

import static org.assertj.core.api.Assertions.assertThat;

import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.support.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SecretMaskTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"db_password\": \"ab\\\"cdLEAK\"}",
                "{\"db_password\": \"ab\\\\cd\\nLEAK\"}",
                "{\"pin_secret\": 4711}",
                "{\"clientSecret\": {\"value\": [\"LEAK\"]}}",
                "{\"next_action\": {\"redirect_to_url\": {\"url\": \"https://example.com/3ds?payment_intent_client_secret=LEAK&a=b\"}}}",
                "{\"url\": \"https://example.com/?return=%2Fback%3Fclient_secret%3DLEAK\"}",
                "{\"url\": \"https://example.com/pi_3Mt_secret_YrKJUKribcBjcG8HVhfZLEAK\"}",
                "{\"a\": \"It was LEAK12 then\", \"password\": \"LEAK12\"}",
                "{\"old_secret\": [\"LEAK12\"], \"echo\": \"LEAK12\"}",
                "{\"secret_key\": \"LEAK\", \"db\": \"postgres://me:LEAK@host/db\"}",
                "[{\"PASSWORD\"  :  \"LEAK\"}]",
                "{\"client_secret\": \"LEAK\", \"cut off"
            })
    void noPartOfASecretIsLeftHoweverDeepInTextsItIs(String json) {
        JsonNode payload = Masking.parse(json);
        for (int depth = 0; depth < 3; depth++) {
            assertThat(SecretMask.hide(payload).toString()).contains("***").doesNotContain("LEAK", "4711");
            payload = Json.MAPPER.createObjectNode().put("body", depth == 0 ? json : payload.toString());
        }
    }

    @Test
    void allElseStaysAsItIs() {
        JsonNode payload = Masking.parse("""
                {"client_secret": null, "secretary": "Kari", "amount": 10.10, "code": "invalid_secret_key", "body": "{ \\"a\\": 1 }"}""");

        assertThat(SecretMask.hide(payload)).isEqualTo(payload);
    }
}
