package no.hendelse.it.contract;

import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;

public class BrokerContractIT extends WaitingContract {
    @Deployment
    public static WebArchive war() {
        return war("broker-contract", RETRIES).addClass(WaitingContract.class);
    }
}
