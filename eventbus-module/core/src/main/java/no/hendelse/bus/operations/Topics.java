package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Sql;

/** The state of each topic. */
@ApplicationScoped
public class Topics {
    /** One statement, so that an event counts once even while the relay moves it. The two cases of due_at are two indexes. */
    private static final String COUNTS = """
            with work as (
                select topic, state, count(*) as n from eventbus.outbox_deliveries where settled_at is null group by 1, 2
                union all
                select topic, case when due_at > statement_timestamp() then 'scheduled' else 'pending' end, count(*)
                from eventbus.outbox_events join eventbus.recipients using (topic)
                where (takes_jobs or not job) and position is null and (due_at is null or due_at is not null) group by 1, 2
            )
            select topic,
                   array(select subscriber from eventbus.subscriptions s where s.topic = t.topic order by 1) as subscribers,
                   coalesce(sum(n) filter (where state = 'scheduled'), 0) as scheduled,
                   coalesce(sum(n) filter (where state = 'pending'), 0) as pending,
                   coalesce(sum(n) filter (where state = 'failing'), 0) as failing,
                   coalesce(sum(n) filter (where state = 'held'), 0) as held,
                   coalesce(sum(n) filter (where state = 'dead'), 0) as dead
            from (select unnest(:known::text[]) collate "C" as topic
                  union select topic from eventbus.subscriptions
                  union select topic from work) t
            left join work using (topic)
            group by topic
            order by topic""";

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    /** By name: the topics of this build, and any other that still has a subscription or unsettled work. */
    public List<TopicStatus> all() {
        Database database = databases.current();
        return database.inTransaction(() -> database.sql(COUNTS)
                .with("known", catalog.topics().stream().map(Topic::name).toArray(String[]::new))
                .list(row -> {
                    Optional<Topic> topic = catalog.topic(row.getString("topic"));
                    return new TopicStatus(
                            row.getString("topic"),
                            topic.map(Topic::producer).orElse(""),
                            topic.map(Topic::description).orElse("Not declared in this build"),
                            Sql.texts(row, "subscribers"),
                            row.getLong("scheduled"),
                            row.getLong("pending"),
                            row.getLong("failing"),
                            row.getLong("held"),
                            row.getLong("dead"));
                }));
    }
}
