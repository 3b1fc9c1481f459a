package no.hendelse.platform;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SerialSubscribersTest {
    private static final String SETTING = "hendelse.subscriber.only-in-this-test.concurrency";

    @AfterEach
    void forgetTheSetting() {
        System.clearProperty(SETTING);
    }

    @Test
    void onlyAConcurrencyAboveOneIsRefused() {
        ThrowingCallable start = () -> SerialSubscribers.require("only-in-this-test", "it has one order");
        assertThatCode(start).doesNotThrowAnyException();

        System.setProperty(SETTING, "1");
        assertThatCode(start).doesNotThrowAnyException();

        System.setProperty(SETTING, "4");
        assertThatCode(start)
                .hasMessage("HENDELSE_SUBSCRIBER_ONLY_IN_THIS_TEST_CONCURRENCY must be 1, since it has one order");
    }
}
