package no.hendelse.launcher.demo;

import java.io.IOException;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sending side of phoss-ap. Like the real one, it takes a repeated id as one more submission, and then finds neither. */
public final class AccessPointStandIn extends StandIn {
    public static final String TOKEN = "access-point-token";

    private static final Pattern SUBMIT = Pattern.compile(
            "POST /api/outbound/submit-auto/iso6523-actorid-upis::0192:(\\d{9})/iso6523-actorid-upis::0192:(\\d{9})/NO");
    private static final String STATUS = "GET /api/outbound/status/";

    public final Queue<Submission> submissions = new ConcurrentLinkedQueue<>();

    private volatile String stage = "test";
    private volatile Map<String, String> outcome = Map.of("status", "sent", "mlsStatus", "received_ap");

    public record Submission(String id, String sender, String receiver, String xml) {}

    public AccessPointStandIn() throws IOException {}

    /** Peppol's network that it says it is on: {@code test} or {@code production}. */
    public void beOn(String network) {
        stage = network;
    }

    /** What it says of every submission from now on. */
    public void report(String status, String mlsStatus, String error) {
        outcome = Map.of("status", status, "mlsStatus", mlsStatus, "errorDetails", error);
    }

    @Override
    protected Answer answer(Request request) {
        if (request.line().equals("GET /management/status")) {
            return new Answer(200, Map.of("peppol.stage", stage));
        }
        if (!request.header("X-Token").equals(TOKEN)) {
            return new Answer(401, Map.of());
        }
        Matcher submit = SUBMIT.matcher(request.line());
        if (submit.matches()) {
            String id = String.valueOf(request.uri().getQuery()).replace("sbdhInstanceID=", "");
            submissions.add(new Submission(id, submit.group(1), submit.group(2), request.body()));
            boolean isSent = "sent".equals(outcome.get("status"));
            return new Answer(isSent ? 200 : 422, Map.of("overallSuccess", isSent));
        }
        long found = submissions.stream()
                .filter(one -> request.line().equals(STATUS + one.id()))
                .count();
        return found == 1 ? new Answer(200, outcome) : new Answer(404, Map.of());
    }
}
