package no.hendelse.it.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import no.hendelse.it.bus.mistaken.Mistaken;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.TestServer;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
public class DeploymentMistakeIT {
    @ArquillianResource
    Deployer deployer;

    @Deployment(name = "mistaken", managed = false, testable = false)
    public static WebArchive war() {
        return BusArchive.empty("mistaken", BusArchive.TWO_ENVIRONMENTS).addPackage(Mistaken.class.getPackage());
    }

    @Test
    public void theDeploymentFailsAndNamesEveryMistakeWithItsFix() throws IOException {
        assertThatThrownBy(() -> deployer.deploy("mistaken")).isNotNull();

        assertThat(TestServer.readLog())
                .contains(
                        "Mistaken$NoTopic is used as an event but has no topic. Annotate it with @EventTopic",
                        "Mistaken$BadName has the topic 'Order Placed'. Use lower-case words joined by dots",
                        "Mistaken has a @Handles method but is no subscriber. Annotate it with @Subscriber");
    }
}
