package no.hendelse.console.pages;

import java.util.Optional;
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

    boolean hasView() {
        return true;
    }

    /** Runs before anything of the page is written. */
    public void prepare() {}

    public @Nullable V getView() {
        if (!loaded && hasView()) {
            loaded = true;
            problem = refusalOf(() -> view = load()).orElse(null);
        }
        return view;
    }

    public @Nullable String getProblem() {
        return getView() == null ? problem : null;
    }

    /** Why the work was refused, in the page's words, if it was. */
    static Optional<String> refusalOf(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (InvalidRequest | Problem refusal) {
            return Optional.ofNullable(refusal.getMessage()).map(Labels::reword);
        } catch (RuntimeException e) {
            if (DataSources.isOutage(e)) {
                return Optional.of("This node cannot reach the database, or that is full or read-only.");
            }
            throw e;
        }
    }
}
