package no.hendelse.it.servers;

import io.openliberty.arquillian.managed.WLPManagedContainerConfiguration;
import java.io.IOException;
import java.nio.file.Path;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.TestServer;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.client.container.LifecycleException;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Runs Arquillian's tests on the server that {@code -Dserver} names, in place of Liberty. */
public class OtherContainer implements DeployableContainer<WLPManagedContainerConfiguration> {
    /** A WAR whose name begins with this goes without the descriptors, to show that it then fails. */
    public static final String UNDESCRIBED = "undescribed";

    private Path folder;
    private OtherServer server;

    @Override
    public Class<WLPManagedContainerConfiguration> getConfigurationClass() {
        return WLPManagedContainerConfiguration.class;
    }

    @Override
    public ProtocolDescription getDefaultProtocol() {
        return new ProtocolDescription("Servlet 5.0");
    }

    @Override
    public void start() throws LifecycleException {
        Path program = Path.of(System.getProperty("server.program"));
        int port = TestServer.settings().port();
        try {
            folder = Checkout.scratch(TestServer.NAME);
            server = TestServer.NAME.equals("wildfly")
                    ? new WildFly(program, folder.resolve("standalone"), port)
                    : new Payara(program, folder, port);
        } catch (IOException e) {
            throw new LifecycleException("Cannot start " + TestServer.NAME, e);
        }
    }

    @Override
    public ProtocolMetaData deploy(Archive<?> archive) throws DeploymentException {
        if (!archive.getName().startsWith(UNDESCRIBED)) {
            server.describe(archive.as(WebArchive.class));
        }
        archive.as(ZipExporter.class).exportTo(folder.resolve(archive.getName()).toFile(), true);
        try {
            server.deploy(folder.resolve(archive.getName()));
        } catch (Exception e) {
            throw new DeploymentException(e.getMessage(), e);
        }
        Servlet runner =
                new Servlet("ArquillianServletRunnerEE9", archive.getName().replace(".war", ""));
        return new ProtocolMetaData()
                .addContext(new HTTPContext("localhost", TestServer.settings().port()).add(runner));
    }

    @Override
    public void undeploy(Archive<?> archive) throws DeploymentException {
        try {
            server.undeploy(folder.resolve(archive.getName()));
        } catch (Exception e) {
            throw new DeploymentException(e.getMessage(), e);
        }
    }

    @Override
    public void stop() {
        server.close();
    }
}
