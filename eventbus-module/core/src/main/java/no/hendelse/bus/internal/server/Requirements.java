package no.hendelse.bus.internal.server;

import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessBean;
import java.util.Optional;

/** Fails a deployment in which the bus would start and not work, and says what is missing. */
public class Requirements implements Extension {
    private static final String JACKSON = "com.fasterxml.jackson.annotation.";

    private volatile boolean hasTimer;

    void checkClasses(@Observes BeforeBeanDiscovery start) {
        require(
                find("jakarta.enterprise.concurrent.ManagedThreadFactory").isPresent(),
                "Jakarta Concurrency. On Liberty, add the feature concurrent-3.0");
        require(
                find("org.eclipse.microprofile.config.ConfigProvider").isPresent(),
                "MicroProfile Config. On Liberty, add the feature mpConfig-3.1");
        // If the server has an older jackson-annotations, old classes come from there and new ones from the WAR.
        Optional<ClassLoader> ofNew = find(JACKSON + "JsonApplyView").map(Class::getClassLoader);
        require(
                ofNew.isPresent(),
                "jackson-annotations 2.23 or newer, and the WAR has an older one. Import hendelse-bom before other BOMs");
        require(
                ofNew.equals(find(JACKSON + "JsonFormat").map(Class::getClassLoader)),
                "its own jackson-annotations, and gets the server's. On WildFly, add WEB-INF/jboss-deployment-structure.xml, and on Payara"
                        + " WEB-INF/payara-web.xml, as Hendelse's docs/library/servers.md shows");
    }

    private static void require(boolean met, String what) {
        if (!met) {
            throw new IllegalStateException("Hendelse needs " + what);
        }
    }

    void timer(@Observes ProcessBean<?> found) {
        if (found.getBean().getBeanClass().getName().equals("no.hendelse.bus.internal.runtime.RelayTimer")) {
            hasTimer = true;
        }
    }

    /** Without Enterprise Beans the timer is no bean, and nothing would start the relay. */
    void checkTimer(@Observes AfterDeploymentValidation validation) {
        if (!hasTimer) {
            validation.addDeploymentProblem(
                    new IllegalStateException(
                            "Hendelse needs Enterprise Beans Lite to start its relay. On Liberty, add the feature enterpriseBeansLite-4.0"));
        }
    }

    private Optional<Class<?>> find(String className) {
        try {
            return Optional.of(Class.forName(className, false, getClass().getClassLoader()));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}
