package no.hendelse.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import no.hendelse.bus.Environment;
import no.hendelse.it.contract.Shop.Placed;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** With a broker that is not there, and no waiting anywhere. */
public class InlineContractIT extends ServerContract {
    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    @Deployment
    public static WebArchive war() {
        return war(
                "inline-contract",
                "config_ordinal=1000\nhendelse.sandbox.bus=Inline\nhendelse.broker.password=refused\n");
    }

    @Override
    void settle() {}

    @Test
    public void moreCallersThanConnectionsEachFindTheirHandlersDone() throws Exception {
        List<FutureTask<Boolean>> callers = IntStream.range(0, 40)
                .mapToObj(i -> new FutureTask<>(() -> {
                    Environment.SANDBOX.run(() -> fire(new Placed("order " + i)));
                    return journal.events("packer").contains(new Placed("order " + i));
                }))
                .toList();
        callers.forEach(caller -> threads.newThread(caller).start());

        for (FutureTask<Boolean> caller : callers) {
            assertThat(caller.get()).isTrue();
        }
    }
}
