package no.hendelse.bus.redis;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.exceptions.JedisDataException;

/** Appends to streams, which Redis makes when they are first written to. It trims none, since that would drop unread entries. */
final class RedisPublisher implements Transport.Publisher {
    private final Jedis redis;

    RedisPublisher(Jedis redis) {
        this.redis = redis;
    }

    @Override
    public void check() {
        try {
            redis.ping();
        } catch (RuntimeException e) {
            throw RedisTransport.explained(e);
        }
    }

    @Override
    public List<Answer> publish(List<Outgoing> messages) {
        try (Pipeline pipeline = redis.pipelined()) {
            List<Response<StreamEntryID>> replies = messages.stream()
                    .map(message -> pipeline.xadd(
                            message.destination(),
                            StreamEntryID.NEW_ENTRY,
                            Map.of(RedisTransport.BODY, message.event().structured())))
                    .toList();
            pipeline.sync();
            return IntStream.range(0, replies.size())
                    .mapToObj(i -> answerIn(replies.get(i), messages.get(i).destination()))
                    .toList();
        } catch (RuntimeException e) {
            throw RedisTransport.explained(e);
        }
    }

    private static Answer answerIn(Response<StreamEntryID> reply, String stream) {
        try {
            reply.get();
            return Answer.STORED;
        } catch (JedisDataException e) {
            if (String.valueOf(e.getMessage()).matches("(READONLY|MASTERDOWN)\\b.*")) {
                // A demoted primary keeps its connections, and only a new connection can reach the new primary.
                throw new IllegalStateException("Redis is no longer the primary", e);
            }
            return RedisTransport.isRefusal(e)
                    ? Answer.refused("Redis refuses the entry for " + stream + ": " + e.getMessage())
                    : Answer.later("Redis takes nothing for now: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        redis.close();
    }
}
