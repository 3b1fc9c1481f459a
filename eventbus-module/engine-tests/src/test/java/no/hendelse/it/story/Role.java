package no.hendelse.it.story;

import java.util.List;
import java.util.Set;

/**
 * A kind of subscriber that a story can draw.
 *
 * @param bean the class that declares the subscriber, or the bean that sends for it
 */
record Role(String name, Class<?> bean, Set<Trait> traits) {
    enum Trait {
        /** It runs one handler at a time, on all nodes together. */
        SERIAL,
        PER_TOPIC,
        /** It is quick enough to hear the bulk of a long story's events. */
        QUICK,
        /** Its handler runs outside a transaction. */
        EXTERNAL,
        READ_MODEL,
        /** Its lane reads at most 25 deliveries at a time, and not 250. */
        READS_FEW,
        /** The build does not choose its topics, so the older build handles all of them too. */
        CONFIGURED
    }

    /** It is in every story, never fails, and must never be kept waiting. */
    static final Role WITNESS = of("witness", Cast.Witness.class, Trait.SERIAL);

    static final Role ENDPOINT =
            of("outlet.one", Cast.Endpoint.class, Trait.EXTERNAL, Trait.CONFIGURED, Trait.READS_FEW);
    static final Role BRIDGE = of("bridge.out", Cast.Mapper.class, Trait.EXTERNAL, Trait.CONFIGURED, Trait.QUICK);

    static final List<Role> ALL = List.of(
            of("serial", Cast.Serial.class, Trait.SERIAL),
            of("pool", Cast.Pool.class),
            of("batch", Cast.Batch.class, Trait.SERIAL, Trait.QUICK),
            of("pool-batch", Cast.PoolBatch.class, Trait.QUICK),
            of("topical", Cast.Topical.class, Trait.SERIAL, Trait.PER_TOPIC),
            of("caller", Cast.Caller.class, Trait.SERIAL, Trait.EXTERNAL),
            of("callers", Cast.Callers.class, Trait.EXTERNAL),
            of("metered", Cast.Metered.class, Trait.SERIAL, Trait.READS_FEW),
            of("guarded", Cast.Guarded.class, Trait.EXTERNAL, Trait.READS_FEW),
            of("fuse", Cast.Fuse.class, Trait.SERIAL, Trait.READS_FEW, Trait.PER_TOPIC),
            of("view", Cast.View.class, Trait.SERIAL, Trait.READ_MODEL, Trait.QUICK),
            of("remote-view", Cast.RemoteView.class, Trait.SERIAL, Trait.READ_MODEL, Trait.EXTERNAL),
            of("lists", Cast.Lists.class, Trait.SERIAL, Trait.QUICK),
            of("bulk-callers", Cast.BulkCallers.class, Trait.EXTERNAL),
            of("guarded-bulk", Cast.GuardedBulk.class, Trait.SERIAL, Trait.EXTERNAL),
            ENDPOINT,
            BRIDGE);

    private static Role of(String name, Class<?> bean, Trait... traits) {
        return new Role(name, bean, Set.of(traits));
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    @Override
    public String toString() {
        return name;
    }
}
