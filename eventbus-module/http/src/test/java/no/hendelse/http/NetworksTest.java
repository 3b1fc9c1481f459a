package no.hendelse.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworksTest {
    private final Networks networks = Networks.parse(" 10.0.0.0/8,192.0.2.7  FD00::/8, 172.16.5.5/12 ");

    @ParameterizedTest
    @ValueSource(strings = {"10.255.0.1", "192.0.2.7", "fd12:0:0:0:0:0:0:1", "::ffff:10.0.0.1", "172.31.0.1"})
    void anAddressInARangeIsFound(String address) {
        assertThat(networks.contains(address)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"11.0.0.1", "192.0.2.8", "fe80::1", "localhost", "10.1", ""})
    void anythingElseIsNot(String address) {
        assertThat(networks.contains(address)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"proxy.example", "10.0.0.0/33", "10.*", "*", "10"})
    void whatIsNoRangeIsNamed(String text) {
        assertThatThrownBy(() -> Networks.parse("::1, " + text)).hasMessageStartingWith("'" + text + "' is not");
    }
}
