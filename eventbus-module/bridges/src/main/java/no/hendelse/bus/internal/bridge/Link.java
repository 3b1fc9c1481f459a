package no.hendelse.bus.internal.bridge;

import static java.util.Objects.requireNonNullElse;

import java.security.cert.CertificateException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.threads.FailureLog;
import org.jspecify.annotations.Nullable;

/** How one direction of a bridge fares on this node. Every text from a client passes here, and loses the bridge's secrets. */
public final class Link {
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(password|secret|token|jaas|\\.key$).*");
    /** What a JAAS configuration has in quotes. */
    private static final Pattern QUOTED = Pattern.compile("[\"']([^\"']+)[\"']");

    private static final int LONGEST_REASON = 1000;

    /** The worst first. */
    public enum State {
        REFUSED,
        AWAY,
        CONNECTED,
        PAUSED,
        /** It has not tried yet, or another node does the reading. */
        WAITING;

        static State after(Answer trouble) {
            return trouble.kind() == Answer.Kind.REFUSED ? REFUSED : AWAY;
        }

        public boolean isTrouble() {
            return this == REFUSED || this == AWAY;
        }
    }

    /** The error is the last one, and stays after it is over. */
    record Report(
            State state, @Nullable String error, @Nullable Instant errorAt) {}

    private final List<String> secrets;
    private final FailureLog log;
    private Report report = new Report(State.WAITING, null, null);

    /** @param direction {@code export} or {@code import} */
    Link(BridgeSettings bridge, String direction) {
        this.secrets = secretsOf(bridge.url());
        this.log = new FailureLog("The " + direction + " of the bridge " + bridge.name() + " in "
                + bridge.environment().id());
    }

    /** A login with no password is a token. */
    private static List<String> secretsOf(BrokerUrl url) {
        Stream<String> inProperties = url.properties().entrySet().stream()
                .filter(property -> SECRET_NAME.matcher(property.getKey()).matches())
                .flatMap(property -> Stream.concat(
                        Stream.of(property.getValue()),
                        QUOTED.matcher(property.getValue()).results().map(found -> found.group(1))));
        return Stream.of(
                        url.password().or(url::user).stream(),
                        url.keyStore().map(BrokerUrl.OwnKey::password).stream(),
                        inProperties)
                .flatMap(some -> some)
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    synchronized Report report() {
        return report;
    }

    synchronized void is(State state) {
        report = new Report(state, report.error(), report.errorAt());
        if (state == State.CONNECTED || state == State.PAUSED) {
            log.over();
        }
    }

    /** For trouble that any node may have met. */
    synchronized void is(Report shared) {
        report = shared;
        log.outage(String.valueOf(shared.error()));
    }

    /** Returns what the failure means for the messages that were under way. */
    Answer failed(Throwable failure) {
        String reason = ErrorText.causes(failure).stream()
                .filter(cause -> !(cause instanceof ExecutionException))
                .map(cause ->
                        requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()))
                .reduce((outer, inner) -> outer.contains(inner) ? outer : outer + ": " + inner)
                .orElseThrow();
        boolean refused = ErrorText.causes(failure).stream()
                .anyMatch(cause -> cause instanceof Refusal || cause instanceof CertificateException);
        return troubled(refused ? Answer.refused(reason) : Answer.later(reason));
    }

    /** For an answer that holds for the whole connection. */
    synchronized Answer troubled(Answer answer) {
        Answer shown = noted(answer);
        is(State.after(answer));
        log.outage(shown.reason());
        return shown;
    }

    /** Makes it the last error, and returns it without secrets. */
    synchronized Answer noted(Answer answer) {
        String reason = secrets.stream().reduce(answer.reason(), (text, secret) -> text.replace(secret, "***"));
        reason = reason.substring(0, Math.min(reason.length(), LONGEST_REASON)).replace('\0', ' ');
        report = new Report(report.state(), reason, Instant.now());
        return new Answer(answer.kind(), reason);
    }
}
