package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import no.hendelse.bus.Environment;
import no.hendelse.console.pages.Action;
import no.hendelse.it.support.Receiver;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Many connections at once, in both environments. Each answer and each effect must be its own request's. A new route or
 * action fails here until {@link PlatformVisit} or {@link OperatorVisit} has it.
 */
class OverlapIT extends ApplicationTestBase {
    /** Raise it to hunt for a rare race. */
    private static final int ROUNDS = Integer.getInteger("overlap.rounds", 15);

    /** A third of them are in live. */
    private static List<Visitor> visitors(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> new Visitor(i, i % 3 == 0 ? Environment.LIVE : Environment.SANDBOX))
                .toList();
    }

    @AfterEach
    void emptyLive() throws SQLException {
        empty("LIVE");
    }

    @Test
    void everyRouteAndEveryFormAnswersAndActsForItsOwnRequest() throws Exception {
        List<Visitor> visitors = visitors(12);
        Crowd.each(visitors, visitor -> new PlatformVisit(visitor).make());
        try (Receiver receiver = new Receiver().answering((request, normally) -> OperatorVisit.answerTo(request))) {
            List<OperatorVisit> operators = Crowd.results(
                    visitors,
                    visitor -> new OperatorVisit(visitor, receiver, visitor.number % 2 == 0 ? admin() : null));
            for (Action action : OperatorVisit.ACTIONS) {
                Crowd.each(Crowd.results(operators, operator -> operator.prepare(action)), Crowd.Task::run);
            }
            Crowd.each(operators, OperatorVisit::readTheRest);
        }

        assertThat(OperatorVisit.ACTIONS).containsExactlyInAnyOrder(Action.values());
        Set<String> sent =
                visitors.stream().flatMap(visitor -> visitor.calls.stream()).collect(Collectors.toSet());
        assertThat(documentedCalls())
                .allSatisfy(route -> assertThat(sent)
                        .as(route)
                        .anyMatch(call -> call.matches(route.replaceAll("\\{\\w+}", "[^/]+"))));
    }

    @Test
    void eachQueryGetsItsOwnEventsAndPersonalDataOnlyIfItAsked() {
        Crowd.each(visitors(18), me -> {
            me.publish("user.signed_up", Map.of("userId", me.name, "email", me.email()));
            boolean reveals = me.number % 2 == 0;
            for (int round = 0; round < ROUNDS; round++) {
                Client.Reply events =
                        me.get("/api/bus/events?topic=user.signed_up&reveal=" + reveals + "&key=" + me.name);
                assertThat(events.json().findValuesAsString("userId")).containsExactly(me.name);
                assertThat(events.body().contains("@")).as(events.body()).isEqualTo(reveals);
                me.command(
                        "/platform/event-bus/retry" + (reveals ? "?dryRun=true" : ""),
                        reveals ? 400 : 200,
                        "all",
                        true);
            }
        });
    }

    @Test
    void everyBookingAndWebhookThatWasAnsweredWithSuccessIsStored() {
        Crowd.each(visitors(6), me -> {
            List<String> keys = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                keys.add(me.book("stripe"));
                keys.add("pi_" + me.name + "_" + round);
                me.stripeSends("payment_intent.created", Map.of("id", keys.get(keys.size() - 1)));
            }
            assertThat(app.sql(me.environment.name(), "select key from eventbus.outbox_events"))
                    .containsAll(keys);
        });
    }
}
