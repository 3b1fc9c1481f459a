package no.hendelse.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.internal.admin.Confirmations;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.support.Json;
import no.hendelse.http.Forms;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The one path of every action: a preview, the operator's word, and the outcome. The address names the action and its
 * environment, so a reload or a new login comes back to the same preview.
 */
@Named("hendelseConfirm")
@RequestScoped
public class ConfirmPage extends ConsolePage<Proposal> {
    private static final String NOTHING_DONE = "Nothing was done. ";

    @Inject
    FailureProposals failures;

    @Inject
    SubscriberProposals subscribers;

    @Inject
    EndpointProposals endpoints;

    @Inject
    AccessProposals access;

    @Inject
    HostWarnings warnings;

    @Inject
    Confirmations confirmations;

    @Inject
    OperatorLog log;

    @Inject
    Console console;

    @Inject
    Links links;

    private String key = Confirmations.newKey();
    private String refusal = "";
    private @Nullable Instant asOf;
    private @Nullable Proposal carriedOut;
    private Confirmations.@Nullable Outcome outcome;

    @Override
    public void prepare() {
        if (Parameters.isPosted() && Parameters.isGiven("key")) {
            refusal = refusalOf(this::confirm).map(this::explain).orElse("");
        } else if (!Parameters.isPosted()) {
            refusalOf(this::recall).ifPresent(why -> refusal += why);
        }
        if (outcome != null && outcome.secret().isEmpty()) {
            Forms.redirect((HttpServletResponse) Parameters.request().getResponse(), getAfterwards());
            FacesContext.getCurrentInstance().responseComplete();
        }
    }

    private void confirm() {
        if (!getPreviewed().equals(Parameters.request().getRequestParameterMap().get("previewed"))) {
            throw Problem.conflict("The form was filled in for another action than this one.");
        }
        console.requireDatabase();
        String posted = Parameters.require("key");
        Confirmations.ticketOf(posted);
        key = posted;
        outcome = confirmations
                .once(key, Parameters.operator(), operator -> {
                    Proposal proposal = load();
                    Optional<String> secret = proposal.carryOut(operator);
                    carriedOut = proposal;
                    return secret;
                })
                .orElse(null);
        if (outcome == null) {
            carriedOut = null;
            throw Proposal.nothingToDo("someone else came first, or an attempt is under way.");
        }
        if (carriedOut != null) {
            carriedOut.finish();
        }
    }

    private String explain(String why) {
        return carriedOut == null
                ? NOTHING_DONE + why
                : why + " The action may have been done even so. Reload this page to find out.";
    }

    /** A form's own address comes as a link when the login has ended, or the operator reloads its answer. */
    private void recall() {
        boolean undone = Parameters.isGiven("undone");
        refusal = undone ? NOTHING_DONE : "";
        if (Parameters.isGiven("once") && console.isDatabaseUp()) {
            outcome = log.withTicket(Parameters.require("once"))
                    .map(entry -> new Confirmations.Outcome(entry, Optional.empty()))
                    .orElse(null);
            refusal = NOTHING_DONE
                    + (undone ? "" : "The form did not get through, perhaps because your login had ended.");
        }
    }

    @Override
    Proposal load() {
        return switch (action().orElseThrow(Parameters::damaged)) {
            case REMEDY -> warnings.remedy();
            case REPLAY -> failures.replay(getAsOf());
            case DISCARD -> failures.discard(getAsOf());
            case RETRY -> failures.retry(getAsOf());
            case PAUSE -> subscribers.pause();
            case RESUME -> subscribers.resume();
            case RETIRE -> subscribers.retire();
            case BACKFILL -> subscribers.backfill(getAsOf());
            case REBUILD -> subscribers.rebuild();
            case CANCEL -> subscribers.cancel();
            case ENDPOINT -> endpoints.create();
            case TEST -> endpoints.test();
            case MOVE -> endpoints.move();
            case ROTATE -> endpoints.rotate();
            case DELETE -> endpoints.delete();
            case TOKEN -> access.token();
            case REVOKE -> access.revoke();
            case REVEAL -> access.reveal();
        };
    }

    private static Optional<Action> action() {
        String asked = Parameters.request().getRequestParameterMap().get("do");
        return Stream.of(Action.values())
                .filter(action -> action.id().equals(asked))
                .findFirst();
    }

    public @Nullable Action getAction() {
        return action().orElse(null);
    }

    /** False while the page has an outcome to show, or has not been given the action's fields. */
    @Override
    boolean hasView() {
        return outcome == null
                && action().flatMap(Action::firstField).map(Parameters::isGiven).orElse(true);
    }

    /** The moment of the first preview. The action leaves alone what has happened since. */
    public Instant getAsOf() {
        if (asOf == null) {
            asOf = Parameters.find("asOf")
                    .map(time -> Input.instant("asOf", time))
                    .orElseGet(confirmations::now);
        }
        return asOf;
    }

    public String getKey() {
        return key;
    }

    /** The environment, the action and its target. The form repeats them in its body, so it confirms nothing but its own preview. */
    public String getPreviewed() {
        return links.here().replaceFirst("^[^?]*\\?", "");
    }

    public String getTarget() {
        return links.here("once", Confirmations.ticketOf(key));
    }

    /** Why the last post did nothing, or else empty. */
    public String getRefusal() {
        return refusal;
    }

    /** Left out when the refusal has said the same. */
    @Override
    public @Nullable String getProblem() {
        String problem = super.getProblem();
        return problem != null && refusal.contains(problem) ? null : problem;
    }

    public Confirmations.@Nullable Outcome getOutcome() {
        return outcome;
    }

    /** Where the operator came from, with the outcome on top. An endpoint may be gone by then, and a new backfill must be in sight. */
    public String getAfterwards() {
        String back =
                getAction() == Action.BACKFILL ? links.back().replaceAll("&(run|cursor)=[^&]*", "") : links.back();
        return (getAction() == Action.DELETE ? links.to("endpoints") : back) + "&done="
                + (Parameters.isPosted()
                        ? Confirmations.ticketOf(key)
                        : URLEncoder.encode(Parameters.require("once"), UTF_8));
    }

    /** What a reload and the browser's Back should ask for, so that neither posts again. Empty if this answer is to no post. */
    public String getAddress() {
        if (outcome != null) {
            return getAfterwards();
        }
        if (!Parameters.isPosted()) {
            return "";
        }
        return refusal.isEmpty() ? links.here() : getTarget() + (carriedOut == null ? "&undone=true" : "");
    }

    /** The payload that a reveal has to show. */
    public List<Map.Entry<String, String>> getRevealed() {
        return EventPage.parts(revealed().path("data"));
    }

    /** The context that a reveal has to show, or else empty. */
    public String getRevealedContext() {
        return revealed().path("context").isObject()
                ? revealed().path("context").toPrettyString()
                : "";
    }

    private JsonNode revealed() {
        return Json.MAPPER.readTree(requireNonNull(outcome).secret().orElseThrow());
    }
}
