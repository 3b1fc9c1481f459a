package no.hendelse.bus.internal.errors;

import static java.util.Objects.requireNonNullElse;

import jakarta.ejb.EJBException;
import jakarta.ejb.EJBTransactionRolledbackException;
import jakarta.ejb.TransactionRolledbackLocalException;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionalException;
import java.lang.reflect.InvocationTargetException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.spi.DatabaseFailure;

/** A failure as text that is short enough to read and safe to store, whatever was thrown. */
public record ErrorText(String summary, String stackTrace) {
    private static final int MESSAGE_LENGTH = 1000;
    private static final int CAUSES = 8;
    private static final int FRAMES = 25;

    /** Exceptions that only wrap another failure. */
    private static final List<Class<?>> WRAPPERS = List.of(
            InvocationTargetException.class,
            AttemptFailed.class,
            RollbackException.class,
            HeuristicMixedException.class,
            TransactionalException.class,
            EJBTransactionRolledbackException.class,
            TransactionRolledbackLocalException.class);

    public static ErrorText of(Throwable failure) {
        return of(failure, UnaryOperator.identity());
    }

    /** Each message is masked before it is shortened, since shortening first could leave half of a personal value unmasked. */
    public static ErrorText of(Throwable failure, UnaryOperator<String> mask) {
        Throwable root = root(failure);
        List<Throwable> telling = causes(failure).stream()
                .dropWhile(cause -> isWrapper(cause) && !cause.equals(root))
                .toList();
        Throwable top = telling.get(0);
        String summary = describe(top, mask);
        String rootMessage = message(root, mask);
        if (!top.equals(root) && (rootMessage.isEmpty() || !summary.contains(rootMessage))) {
            summary += "\nCaused by " + describe(root, mask);
        } else if (!(top instanceof PermanentFailure)) {
            // A framework's exception that only repeats its cause would push the cause out of sight.
            summary = describe(root, mask);
        }
        return new ErrorText(
                summary,
                telling.stream().map(cause -> trace(cause, mask)).collect(Collectors.joining("\nCaused by: ")));
    }

    /** The failure and its causes. Their number is bounded, since a chain may be a cycle. */
    public static List<Throwable> causes(Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return Stream.iterate(failure, cause -> cause != null && seen.add(cause), Throwable::getCause)
                .limit(CAUSES)
                .toList();
    }

    public static Throwable root(Throwable failure) {
        return causes(failure).stream().reduce(failure, (outer, inner) -> inner);
    }

    private static boolean isWrapper(Throwable failure) {
        return WRAPPERS.stream().anyMatch(wrapper -> wrapper.isInstance(failure))
                || (failure instanceof EJBException && failure.getMessage() == null)
                || (failure instanceof DatabaseFailure && !(failure.getCause() instanceof SQLException));
    }

    private static String describe(Throwable failure, UnaryOperator<String> mask) {
        String message = message(failure, mask);
        // A PermanentFailure's message is written for the operator, who gains nothing from the class name.
        if (failure.getClass() == PermanentFailure.class && !message.isEmpty()) {
            return message;
        }
        return failure.getClass().getName() + (message.isEmpty() ? "" : ": " + message);
    }

    private static String message(Throwable failure, UnaryOperator<String> mask) {
        String message;
        try {
            message = mask.apply(requireNonNullElse(failure.getMessage(), ""));
        } catch (RuntimeException | StackOverflowError e) {
            message = "(its getMessage threw " + e.getClass().getName() + ")";
        }
        if (message.length() > MESSAGE_LENGTH) {
            message = message.substring(0, MESSAGE_LENGTH) + "… (" + message.length() + " characters in all)";
        }
        return message.replace("\0", "\\u0000");
    }

    private static String trace(Throwable failure, UnaryOperator<String> mask) {
        StackTraceElement[] frames = failure.getStackTrace();
        return describe(failure, mask)
                + Stream.of(frames)
                        .limit(FRAMES)
                        .map(frame -> "\n\tat " + frame)
                        .collect(Collectors.joining())
                + (frames.length > FRAMES ? "\n\t… " + (frames.length - FRAMES) + " more" : "");
    }
}
