package no.hendelse.console.pages;

import jakarta.faces.application.FacesMessage;
import jakarta.faces.context.FacesContext;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.support.DataSources;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** A page whose whole state is in its URL. What makes no sense there is shown as its problem. */
public abstract class ConsolePage<V> {
    private boolean loaded;
    private @Nullable V view;
    private @Nullable String problem;

    abstract V load();

    public @Nullable V getView() {
        if (!loaded) {
            loaded = true;
            problem = refusalOf(() -> view = load()).orElse(null);
        }
        return view;
    }

    public @Nullable String getProblem() {
        return getView() == null ? problem : null;
    }

    /** Runs a button's action. If that is refused, the page says why and keeps its form. */
    static void act(Runnable action) {
        refusalOf(action)
                .ifPresent(reason -> FacesContext.getCurrentInstance()
                        .addMessage(null, new FacesMessage(FacesMessage.SEVERITY_ERROR, reason, null)));
    }

    /** For after an action that has changed what the page shows. */
    void reload() {
        loaded = false;
    }

    private static Optional<String> refusalOf(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (InvalidRequest | Problem refusal) {
            return Optional.ofNullable(refusal.getMessage());
        } catch (RuntimeException e) {
            if (DataSources.isUnreachable(e)) {
                return Optional.of("The " + Environment.current().id() + " database cannot be reached from this node.");
            }
            throw e;
        }
    }
}
