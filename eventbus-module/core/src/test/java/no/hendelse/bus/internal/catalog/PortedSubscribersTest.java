package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.annotation.security.DenyAll;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.annotation.security.RunAs;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.LocalBean;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.ejb.Stateful;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.transaction.Transactional;
import java.util.List;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import org.junit.jupiter.api.Test;

/** What message-driven beans bring along. The test kit reads subscribers with the same rules as a deployment. */
public class PortedSubscribersTest {
    @EventTopic(name = "cargo.handled")
    public record Handled(String id) implements DomainEvent {}

    private static Catalog read(Class<?>... subscribers) {
        return new Catalog(List.of(), List.of(subscribers), type -> type, false);
    }

    private static void assertRefused(String cure, Class<?>... subscribers) {
        assertThatThrownBy(() -> read(subscribers)).hasMessageContaining(cure);
    }

    @Subscriber("ported")
    public static class Guarded {
        @RolesAllowed("clerk")
        @Handles
        public void on(Handled event) {}
    }

    @Stateless
    @RolesAllowed("clerk")
    @Subscriber("ported")
    public static class GuardedBean {
        @Handles
        public void on(Handled event) {}
    }

    @DenyAll
    @Subscriber("ported")
    public static class Denied {
        @Handles
        public void on(Handled event) {}
    }

    @RunAs("clerk")
    @Subscriber("ported")
    public static class PlainRunAs {
        @Handles
        public void on(Handled event) {}
    }

    @Stateless
    @RunAs("clerk")
    @RolesAllowed("clerk")
    @Subscriber("ported")
    public static class Permitted {
        @PermitAll
        @Handles
        public void on(Handled event) {}
    }

    @Test
    void aSecurityAnnotationThatWouldBeIgnoredOrAlwaysFailIsRefused() {
        assertRefused("has @RolesAllowed, but a handler has no caller", Guarded.class);
        assertRefused("has @RolesAllowed, but a handler has no caller", GuardedBean.class);
        assertRefused("has @DenyAll", Denied.class);
        assertRefused("Add @Stateless", PlainRunAs.class);
        assertThat(read(Permitted.class).subscribers()).hasSize(1);
    }

    @Stateless
    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    @Subscriber("ported")
    public static class OwnTransaction {
        @Handles
        public void on(Handled event) {}
    }

    @Stateless
    @TransactionManagement(TransactionManagementType.BEAN)
    @Subscriber("ported")
    public static class BeanManaged {
        @Handles
        public void on(Handled event) {}
    }

    @Subscriber("ported")
    public static class PlainAttribute {
        @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
        @Handles
        public void on(Handled event) {}
    }

    @Stateless
    @Subscriber("ported")
    public static class Later {
        @Asynchronous
        @Handles
        public void on(Handled event) {}
    }

    @Stateless
    @Subscriber("ported")
    public static class Outside {
        @Handles(external = true)
        public void on(Handled event) {}
    }

    @Stateless
    @Subscriber("ported")
    public static class CuredOutside {
        @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
        @Handles(external = true)
        public void on(Handled event) {}
    }

    @Transactional
    public static class Joining {
        @Handles
        public void on(Handled event) {}
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    @Subscriber("ported")
    public static class Overruling extends Joining {}

    @Stateless
    @Subscriber("ported")
    public static class MixedUp extends Overruling {}

    @Test
    void anEnterpriseBeanCannotStepOutOfTheDeliverysTransactionOrIntoOne() {
        assertRefused("REQUIRES_NEW", OwnTransaction.class);
        assertRefused("Remove @Transactional", Overruling.class);
        assertRefused("Remove @Transactional", MixedUp.class);
        assertRefused("Remove @TransactionManagement", BeanManaged.class);
        assertRefused("Add @Stateless", PlainAttribute.class);
        assertRefused("Remove @Asynchronous", Later.class);
        assertRefused("Add @TransactionAttribute(NOT_SUPPORTED)", Outside.class);
        assertThat(read(CuredOutside.class).subscribers()).hasSize(1);
    }

    @MessageDriven
    @Subscriber("ported")
    public static class StillDriven {
        @Handles
        public void on(Handled event) {}
    }

    @Stateful
    @Subscriber("ported")
    public static class Conversation {
        @Handles
        public void on(Handled event) {}
    }

    @Stateless
    @Subscriber("ported")
    public static class Hidden {
        @Handles
        void on(Handled event) {}
    }

    @Stateless
    @Subscriber("ported")
    public static class NoView implements Rebuildable {
        @Handles
        public void on(Handled event) {}

        @Override
        public void clear() {}
    }

    @Stateless
    @LocalBean
    @Subscriber("ported")
    public static class WithView implements Rebuildable {
        @Handles
        public void on(Handled event) {}

        @Override
        public void clear() {}
    }

    @Stateless
    @Subscriber("ported")
    public static class StillListening extends Joining implements MessageListener {
        @Override
        public void onMessage(Message message) {}
    }

    @Stateless
    @Subscriber("ported")
    public static class WithOldContext extends Joining {
        MessageDrivenContext context;
    }

    @Test
    void anEnterpriseBeanThatTheBusCannotCallIsRefused() {
        assertRefused("Remove 'implements MessageListener'", StillListening.class);
        assertRefused("Use a SessionContext", WithOldContext.class);
        assertRefused("Use @Stateless", StillDriven.class);
        assertRefused("Use @Stateless", Conversation.class);
        assertRefused("Make the method public", Hidden.class);
        assertRefused("Add @LocalBean", NoView.class);
        assertThat(read(WithView.class).subscribers()).hasSize(1);
    }

    @Subscriber(value = "renamed", formerly = "ported")
    static class Renamed {
        @Handles
        void on(Handled event) {}
    }

    @Subscriber(value = "rival", formerly = "ported")
    static class Rival extends Renamed {}

    @Subscriber(value = "greedy", formerly = "bridge.main")
    static class Greedy extends Renamed {}

    @Test
    void aFormerNameBelongsToOneSubscriber() {
        assertRefused("both have the name 'ported'", Renamed.class, Permitted.class);
        assertRefused("both have the name 'ported'", Renamed.class, Rival.class);
        assertRefused("has the name 'bridge.main'", Greedy.class);
    }
}
