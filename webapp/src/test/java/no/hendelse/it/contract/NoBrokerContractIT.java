package no.hendelse.it.contract;

import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;

public class NoBrokerContractIT extends WaitingContract {
    /** Without Artemis's client, as a host on PostgreSQL alone has it. */
    @Deployment
    public static WebArchive war() {
        return war("no-broker-contract", "config_ordinal=1000\nhendelse.broker.url=none\n" + RETRIES)
                .addClass(WaitingContract.class)
                .filter(path -> !path.get().matches(".*/(hendelse-artemis|artemis|netty|jakarta.jms).*"))
                .as(WebArchive.class);
    }
}
