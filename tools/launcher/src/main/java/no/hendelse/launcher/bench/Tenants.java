package no.hendelse.launcher.bench;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import no.hendelse.launcher.Refusal;
import no.hendelse.launcher.demo.Client;

/** The row that drains one tenant's backlog twice: alone, and beside other tenants' events. */
final class Tenants {
    static final String NAME = "hendelse-tenants";

    private static final int WARM_UP_BACKLOG = 20_000;
    private static final int BACKLOG = 100_000;

    private Tenants() {}

    static Map<String, Double> run(Entrant entrant) throws SQLException {
        entrant.database().run("create table turns (id int)");
        drain(entrant, WARM_UP_BACKLOG, true);
        Map<String, Double> alone = drain(entrant, BACKLOG, false);
        Map<String, Double> beside = drain(entrant, BACKLOG, true);
        beside.put(
                "ofRateAlone",
                requireNonNull(beside.get("deliveriesPerSecond")) / requireNonNull(alone.get("deliveriesPerSecond")));
        return beside;
    }

    private static Map<String, Double> drain(Entrant entrant, int backlog, boolean beside) throws SQLException {
        Client.Reply reply = new Client(entrant.server(), "none", Duration.ofMinutes(10))
                .post("/tenants?backlog=" + backlog + "&beside=" + beside, "");
        if (reply.status() != 200) {
            throw new Refusal("A run of " + NAME + " failed. The logs are in bench/ in the home folder.");
        }
        entrant.database().empty(entrant.tidy());
        Map<String, Double> figures = new HashMap<>();
        reply.json().forEachEntry((figure, value) -> figures.put(figure, value.doubleValue()));
        return figures;
    }
}
