package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Window;
import org.jspecify.annotations.Nullable;

/** All the application's warnings of one kind. */
@Named("hendelseWarnings")
@RequestScoped
public class WarningsPage extends ConsolePage<WarningsPage.View> {

    private static final int SIZE = 50;

    @Inject
    HostWarnings warnings;

    /** One page of them, and the cursor of the next. */
    public record View(
            String title,
            long count,
            List<Troubles.Trouble> lines,
            @Nullable String next) {}

    @Override
    View load() {
        WarningKinds.Kind kind = warnings.kind(Parameters.find("kind").orElseThrow(Parameters::damaged));
        long skip = new Window(SIZE, Parameters.find("cursor").orElse(null), false).bound();
        WarningKinds.Found found = kind.reader().apply(new WarningKinds.Part(null, skip, SIZE));
        if (found.warnings().isEmpty() && skip > 0) {
            // A remedy has ended the last one on this page.
            skip = 0;
            found = kind.reader().apply(new WarningKinds.Part(null, skip, SIZE));
        }
        return new View(
                kind.title(),
                found.count(),
                warnings.lines(kind.id(), found.warnings()),
                skip + SIZE < found.count() ? String.valueOf(skip + SIZE) : null);
    }
}
