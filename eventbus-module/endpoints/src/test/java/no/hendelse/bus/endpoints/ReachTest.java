package no.hendelse.bus.endpoints;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import no.hendelse.http.Networks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rule as a function. Nothing here makes a look-up or a connection. */
class ReachTest {
    private final Reach byDefault = new Reach(Networks.NONE);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.1.2.3",
                "100.64.0.1",
                "127.0.0.1",
                "127.255.255.254",
                "169.254.0.1",
                "172.16.0.0",
                "172.31.255.255",
                "192.0.0.8",
                "192.0.2.1",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::a00:1",
                "2001:0:1::1",
                "2001:db8::1",
                "2002:a00:1::",
                "fc00::1",
                "fe80::1%1",
                "fec0::1",
                "ff02::1"
            })
    void anAddressThatIsNotPublicIsRefused(String address) {
        assertThat(byDefault.admits(address, true)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "11.0.0.0",
                "100.128.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "223.255.255.254",
                "::ffff:11.0.0.1",
                "2a00::1",
                "2001:200::1"
            })
    void aPublicOneIsAdmittedWithTlsAlone(String address) {
        assertThat(byDefault.admits(address, true)).isTrue();
        assertThat(byDefault.admits(address, false)).isFalse();
    }

    @Test
    void anAllowedNetworkIsAdmittedEitherWayAndItsNeighbourIsNot() {
        Reach reach = new Reach(Networks.parse("10.1.0.0/16"));

        assertThat(reach.admits("10.1.2.3", false)).isTrue();
        assertThat(reach.admits("10.2.0.1", true)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://127.0.0.1/a",
                "https://LOCALHOST",
                "https://[::1]:8443",
                "http://example.com",
                "ftp://example.com",
                "example.com/hook",
                "https://user:hush@example.com",
                "https://exa mple.com/?hush",
                "https://example.com:70000"
            })
    void aUrlThatCouldNeverWorkIsRefusedByNameAndNotQuoted(String url) {
        assertThatThrownBy(() -> byDefault.check(url))
                .hasMessageStartingWith("url ")
                .hasMessageNotContaining("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "http://stack_hooks.example/, http://stack_hooks.example/",
        "http://stack_hooks:8080/a?b=c, http://stack_hooks:8080/a?b=c",
        "https://Bodø.example:8443/blå, https://xn--bod-2na.example:8443/bl%C3%A5"
    })
    void aNameWithAnUnderscoreOrOtherLettersIsTaken(String typed, String stored) {
        assertThat(new Reach(Networks.parse("10.0.0.0/8")).check(typed)).hasToString(stored);
    }

    @ParameterizedTest
    @CsvSource({
        "https://stack_hooks.example/, underscore",
        "https://straße.example, xn--",
        "https://a:b@x_y.example, password"
    })
    void aNameThatCannotBeTakenIsRefusedWithItsCause(String typed, String cause) {
        assertThatThrownBy(() -> byDefault.check(typed)).hasMessageContaining(cause);
    }
}
