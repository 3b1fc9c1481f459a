package no.hendelse.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.application.FacesMessage;
import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.Supplier;
import no.hendelse.bus.operations.DeadLetterFilter;
import no.hendelse.bus.operations.DeadLetters;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.console.Roles;
import no.hendelse.http.Forms;
import org.jspecify.annotations.Nullable;

/**
 * The buttons of the dead-letter page. They act on the ids that the form posted, never on a row number, since the
 * list may have changed since the operator saw it.
 */
@Named("hendelseActions")
@RequestScoped
public class DeadLetterActions {
    private static final String REPLAYED = "replayed";
    private static final String DISCARDED = "discarded";

    @Inject
    DeadLetters deadLetters;

    @Inject
    Console console;

    public void replay() throws IOException {
        act(REPLAYED, () -> deadLetters.replay(posted()));
    }

    public void replayAll() throws IOException {
        act(REPLAYED, () -> deadLetters.replay(new DeadLetterFilter(Parameters.get("topic"), null, null, null, null)));
    }

    public void discard() throws IOException {
        act(DISCARDED, () -> deadLetters.discard(posted(), requireNonNullElse(Parameters.get("reason"), "")));
    }

    private static DeadLetterFilter posted() {
        String eventId = Parameters.get("event");
        String subscriber = Parameters.get("subscriber");
        if (eventId == null || subscriber == null) {
            throw new InvalidRequest("No dead letter was chosen");
        }
        return DeadLetterFilter.of(eventId, subscriber);
    }

    private void act(String outcome, Supplier<Integer> action) throws IOException {
        FacesContext faces = FacesContext.getCurrentInstance();
        ExternalContext http = faces.getExternalContext();
        if (!console.isOperator()) {
            http.responseSendError(HttpServletResponse.SC_FORBIDDEN, "This needs the role " + Roles.OPERATOR);
            faces.responseComplete();
            return;
        }
        try {
            int count = action.get();
            // A redirect, so that reloading the page does not act again.
            String topic = Parameters.get("topic");
            faces.responseComplete();
            Forms.redirect(
                    (HttpServletResponse) http.getResponse(),
                    http.getRequestContextPath() + PageMappings.DEAD_LETTERS + "?env=" + console.getEnvironment()
                            + (topic == null ? "" : "&topic=" + URLEncoder.encode(topic, UTF_8)) + "&" + outcome + "="
                            + count);
        } catch (InvalidRequest e) {
            faces.addMessage(null, new FacesMessage(FacesMessage.SEVERITY_ERROR, e.getMessage(), null));
        }
    }

    /** What the action that led to this page has done, if one did. */
    public @Nullable String getOutcome() {
        for (String outcome : List.of(REPLAYED, DISCARDED)) {
            String count = FacesContext.getCurrentInstance()
                    .getExternalContext()
                    .getRequestParameterMap()
                    .get(outcome);
            if (count != null && count.matches("\\d{1,9}")) {
                return count.equals("0")
                        ? "Nothing changed: it had been replayed or discarded already."
                        : console.count(Long.parseLong(count), "dead letter was ", "dead letters were ") + outcome
                                + ".";
            }
        }
        return null;
    }
}
