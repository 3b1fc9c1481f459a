package no.hendelse.bus.operations;

import java.util.List;
import java.util.Optional;

/** Implement this in a bean to have the console's search find something of your own that is no event, such as a payout. */
public interface Findings {
    /** What the searched text is the id of, in the page's environment. For most searches that is nothing, so find out quickly. */
    Optional<Finding> find(String search);

    /** The related ids are what to search for next, such as a payout's bookings. Each becomes a link. */
    record Finding(String text, List<String> related) {}
}
