package no.hendelse.it.support;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import no.hendelse.launcher.demo.StandIn;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An endpoint on loopback, which remembers what it gets. */
public final class Receiver extends StandIn {
    public final List<Request> requests = new CopyOnWriteArrayList<>();

    public Receiver() throws IOException {}

    @Override
    protected Answer answer(Request request) {
        return new Answer(200, "thanks");
    }

    /** Decides the answers, and still remembers each request. */
    public Receiver answering(Network answers) {
        use((request, normally) -> {
            requests.add(request);
            return answers.carry(request, normally);
        });
        return this;
    }

    public List<JsonNode> bodies() {
        return requests.stream()
                .map(request -> JsonMapper.shared().readTree(request.body()))
                .toList();
    }
}
