package no.hendelse.bus.internal.catalog;

import jakarta.annotation.security.DenyAll;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.annotation.security.RunAs;
import jakarta.ejb.AccessLocalException;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.EJBAccessException;
import jakarta.ejb.LocalBean;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.ejb.Singleton;
import jakarta.ejb.Stateful;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.internal.errors.ErrorText;

/** Refuses a handler whose annotations for transactions or security would be ignored, or would break a guarantee. */
record ContainerRules(Class<?> type, Method handler, boolean external) {
    private static final String NO_CALLER =
            "A handler has no caller, and so no role. To give it a role, annotate its subscriber with @Stateless, @RunAs and @PermitAll";

    void check() {
        refuseLeftovers();
        if (isEnterpriseBean()) {
            checkView();
        } else {
            refuseIgnored(RunAs.class);
            refuseIgnored(TransactionAttribute.class);
        }
        checkRoles();
        checkTransaction();
    }

    /** The server's refusal says only that the caller is unauthenticated, so this adds why. Payara wraps the refusal. */
    static Exception explained(Exception failure) {
        return ErrorText.causes(failure).stream()
                        .anyMatch(cause -> cause instanceof EJBAccessException || cause instanceof AccessLocalException)
                ? new IllegalStateException("A bean has refused the handler. " + NO_CALLER, failure)
                : failure;
    }

    private void refuseLeftovers() {
        if (type.isAnnotationPresent(MessageDriven.class) || type.isAnnotationPresent(Stateful.class)) {
            throw new Mistake(
                    type,
                    "is a subscriber, and so cannot be @MessageDriven or @Stateful. Use @Stateless in its place, or nothing");
        }
        // By name, since the server may have no JMS.
        if (Stream.of(type.getInterfaces()).anyMatch(one -> one.getName().equals("jakarta.jms.MessageListener"))) {
            throw new Mistake(
                    type,
                    "is a subscriber, and gets no JMS messages. Remove 'implements MessageListener', and onMessage");
        }
        if (PlainClasses.fieldsOf(type).stream().anyMatch(field -> field.getType() == MessageDrivenContext.class)) {
            throw new Mistake(
                    type,
                    "has a MessageDrivenContext, which only a message-driven bean gets. Use a SessionContext, in a @Stateless subscriber");
        }
    }

    private boolean isEnterpriseBean() {
        return type.isAnnotationPresent(Stateless.class) || type.isAnnotationPresent(Singleton.class);
    }

    private void checkView() {
        if (!Modifier.isPublic(handler.getModifiers())) {
            throw new Mistake(handler, "is a handler in an enterprise bean. Make the method public");
        }
        boolean hasBusinessInterface = Stream.of(type.getInterfaces())
                .anyMatch(one -> one != Serializable.class
                        && one != Externalizable.class
                        && !one.getPackageName().equals("jakarta.ejb"));
        if (hasBusinessInterface && !type.isAnnotationPresent(LocalBean.class)) {
            throw new Mistake(
                    type, "is an enterprise bean with an interface, which hides its handlers. Add @LocalBean");
        }
        if (find(Asynchronous.class).isPresent()) {
            throw new Mistake(
                    handler,
                    "would return before its work is done. Remove @Asynchronous; handlers run in the background anyway");
        }
    }

    private void refuseIgnored(Class<? extends Annotation> mark) {
        if (find(mark).isPresent()) {
            throw new Mistake(
                    handler,
                    "has @" + mark.getSimpleName()
                            + ", which only an enterprise bean heeds. Add @Stateless to the class, or remove the annotation");
        }
    }

    private void checkRoles() {
        for (Class<? extends Annotation> mark : List.of(RolesAllowed.class, DenyAll.class)) {
            if (find(mark).isPresent() && !handler.isAnnotationPresent(PermitAll.class)) {
                throw new Mistake(
                        handler,
                        "has @" + mark.getSimpleName()
                                + ", but a handler has no caller. Remove the annotation, and check the role where the event is fired");
            }
        }
    }

    /** A handler that steps out of the bus's transaction would commit apart from its delivery, and so more than once. */
    private void checkTransaction() {
        // A subclass's @Transactional covers the methods that it inherits. Its @TransactionAttribute does not.
        find(Transactional.class, handler, type)
                .ifPresent(declared -> requireFit("@Transactional", declared.value(), "Remove @Transactional"));
        if (!isEnterpriseBean()) {
            return;
        }
        if (find(TransactionManagement.class)
                .filter(declared -> declared.value() == TransactionManagementType.BEAN)
                .isEmpty()) {
            TransactionAttributeType attribute = find(TransactionAttribute.class, handler, handler.getDeclaringClass())
                    .map(TransactionAttribute::value)
                    .orElse(TransactionAttributeType.REQUIRED);
            requireFit(
                    "@TransactionAttribute",
                    TxType.valueOf(attribute.name()),
                    external
                            ? "Add @TransactionAttribute(NOT_SUPPORTED) to the method"
                            : "Use REQUIRED, which is the default");
        } else if (!external) {
            throw new Mistake(
                    type,
                    "manages its own transactions, but a handler runs in the delivery's transaction. Remove @TransactionManagement");
        }
    }

    private void requireFit(String annotation, TxType declared, String cure) {
        boolean joins = switch (declared) {
            case REQUIRED, MANDATORY -> true;
            case SUPPORTS -> !external;
            case REQUIRES_NEW -> external;
            case NOT_SUPPORTED, NEVER -> false;
        };
        if (joins == external) {
            throw new Mistake(
                    handler,
                    "is " + annotation + "(" + declared + "), but the bus "
                            + (external
                                    ? "calls an external handler with no transaction"
                                    : "calls it in the delivery's transaction")
                            + ". " + cure);
        }
    }

    /** On the method, or else on its class, or else on the subscriber's. */
    private <A extends Annotation> Optional<A> find(Class<A> mark) {
        return find(mark, handler, handler.getDeclaringClass(), type);
    }

    private static <A extends Annotation> Optional<A> find(Class<A> mark, AnnotatedElement... places) {
        return Stream.of(places)
                .flatMap(element -> Stream.ofNullable(element.getAnnotation(mark)))
                .findFirst();
    }
}
