package no.hendelse.bus.internal.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import no.hendelse.bus.bridge.Incoming;
import org.jspecify.annotations.Nullable;

/** An unreadable message to and from the job that keeps it. */
final class MessageCopy {
    private static final int MOST_BYTES = 2 << 20;
    private static final int MOST_IN_HEADERS = 64 << 10;
    private static final int LONGEST_NAME = 1000;

    private MessageCopy() {}

    /** The body is kept as text that an operator can read and an erasure can search. Latin-1 has a letter for every byte. */
    static KeptMessage.Unreadable of(Reading.Unreadable reading, @Nullable String key, Instant time) {
        Incoming message = reading.message();
        int size = message.body().length;
        if (!reading.mayBeKept()) {
            return new KeptMessage.Unreadable(
                    null, storable(message.address()), null, Map.of(), "", UTF_8.name(), size, reading.reason(), time);
        }
        byte[] bytes = Arrays.copyOf(message.body(), Math.min(size, MOST_BYTES));
        Charset charset = Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8)) ? UTF_8 : ISO_8859_1;
        Map<String, String> headers = new TreeMap<>();
        int room = MOST_IN_HEADERS;
        for (Map.Entry<String, String> header : message.headers().entrySet()) {
            int length = header.getKey().length() + header.getValue().length();
            if (length <= room) {
                headers.put(storable(header.getKey()), wellFormed(header.getValue()));
                room -= length;
            }
        }
        return new KeptMessage.Unreadable(
                key,
                storable(message.address()),
                message.key() == null ? null : storable(message.key()),
                headers,
                new String(bytes, charset),
                charset.name(),
                size,
                size <= MOST_BYTES
                        ? null
                        : reading.reason() + ". Only its first " + MOST_BYTES
                                + " bytes are kept, so it must be sent again",
                time);
    }

    /** @throws PermanentFailure if too little of it is left */
    static Incoming restore(KeptMessage.Unreadable kept) {
        if (kept.refusal() != null) {
            throw new PermanentFailure(kept.refusal());
        }
        if (kept.body().equals(Personal.ERASED)) {
            throw new PermanentFailure("The message was erased, since it had personal data. Discard it");
        }
        return new Incoming(
                kept.address(),
                kept.brokerKey(),
                kept.headers(),
                kept.body().getBytes(Charset.forName(kept.charset())),
                kept.time());
    }

    /** Tells a message that comes again from another. Its id will not do, since a corrected message may have the same. */
    static String digest(Incoming message) {
        return UUID.nameUUIDFromBytes(message.body()) + " "
                + UUID.nameUUIDFromBytes(
                        (message.address() + " " + message.key() + " " + message.headers()).getBytes(UTF_8));
    }

    private static String storable(String name) {
        return wellFormed(name.substring(0, Math.min(name.length(), LONGEST_NAME)));
    }

    private static String wellFormed(String text) {
        return new String(text.getBytes(UTF_8), UTF_8);
    }
}
