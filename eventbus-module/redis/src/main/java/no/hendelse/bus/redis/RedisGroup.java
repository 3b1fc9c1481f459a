package no.hendelse.bus.redis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.resps.StreamEntry;
import redis.clients.jedis.resps.StreamGroupInfo;
import redis.clients.jedis.resps.StreamInfo;

/** What Redis knows of a stream's group: whether it exists, how far behind it is, and what was trimmed before it was read. */
record RedisGroup(Jedis redis, String stream, String name) {
    /**
     * How far the group has come. Redis counts entries from version 7.
     *
     * @param removed how many entries the stream has had and no longer has
     * @param read how many the group has read. Empty if Redis does not know
     */
    record Progress(StreamEntryID lastRead, long removed, OptionalLong read, Optional<StreamEntryID> oldest) {
        boolean hasRemoved(StreamEntryID id) {
            return oldest.filter(first -> first.compareTo(id) <= 0).isEmpty();
        }
    }

    /** A Redis that is full refuses to create even a group that exists, so this looks first. */
    void createIfMissing() {
        if (!redis.exists(stream) || own(redis.xinfoGroups(stream)).isEmpty()) {
            redis.xgroupCreate(stream, name, new StreamEntryID(0, 0), true);
        }
        progress()
                .filter(start -> start.read().isEmpty() && start.lastRead().getTime() == 0)
                .ifPresent(start -> countAsRead(start.lastRead(), start.removed()));
    }

    /** Empty before version 7. */
    Optional<Progress> progress() {
        StreamInfo info = redis.xinfoStream(stream);
        if (!(info.getStreamInfo().get("entries-added") instanceof Long added)) {
            return Optional.empty();
        }
        return own(redis.xinfoGroups(stream))
                .map(group -> new Progress(
                        group.getLastDeliveredId(),
                        added - info.getLength(),
                        group.getGroupInfo().get("entries-read") instanceof Long read
                                ? OptionalLong.of(read)
                                : OptionalLong.empty(),
                        Optional.ofNullable(info.getFirstEntry()).map(StreamEntry::getID)));
    }

    /** Sets how many entries the group has read, since Redis does not count those that it has trimmed. Jedis has no method for that. */
    void countAsRead(StreamEntryID lastRead, long entries) {
        redis.sendCommand(
                Protocol.Command.XGROUP,
                "SETID",
                stream,
                name,
                lastRead.toString(),
                "ENTRIESREAD",
                String.valueOf(entries));
    }

    /** Redis does not know it before version 7, nor after entries have been deleted from the middle. */
    OptionalLong lag() {
        return own(redis.xinfoGroups(stream)).stream()
                .filter(group -> group.getGroupInfo().get("lag") != null)
                .mapToLong(group -> group.getPending()
                        + (Long) requireNonNull(group.getGroupInfo().get("lag")))
                .findFirst();
    }

    private Optional<StreamGroupInfo> own(List<StreamGroupInfo> groups) {
        return groups.stream().filter(group -> group.getName().equals(name)).findFirst();
    }
}
