package no.hendelse.it.faults.node;

import static org.awaitility.Awaitility.await;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Operator;

/** An event whose handler does what the harness needs for an aimed fault. */
@EventTopic(name = "faults.scene")
public record Scene(@Key String key, Act act, String trap) implements DomainEvent {
    /** The ending of the file that shows that a waiting handler has gone on. */
    public static final String LEFT = ".left";

    public enum Act {
        PASS,
        /** The first node to get it writes its process id to the trap file, and waits until that is deleted. */
        WAIT,
        HALT,
        REBUILD
    }

    /** Its timeout is far past the takeover, which therefore cannot rely on it. */
    @Subscriber(value = "scenes", retries = "none", timeout = "10m", batch = 50)
    static class Actor {
        @Inject
        Databases databases;

        @Inject
        Rebuilds rebuilds;

        @Handles
        void on(Scene scene) throws IOException {
            databases
                    .current()
                    .sql("insert into scenes values (:key)")
                    .with("key", scene.key())
                    .update();
            switch (scene.act()) {
                case WAIT -> waitOnce(Path.of(scene.trap()));
                case HALT -> Runtime.getRuntime().halt(1);
                case REBUILD -> rebuilds.start("view", new Operator("harness", "a scene"));
                case PASS -> {}
            }
        }

        static void waitOnce(Path trap) throws IOException {
            try {
                Files.writeString(trap, String.valueOf(ProcessHandle.current().pid()), StandardOpenOption.CREATE_NEW);
            } catch (FileAlreadyExistsException second) {
                return;
            }
            await().pollInSameThread().forever().until(() -> !Files.exists(trap));
            Files.createFile(Path.of(trap + LEFT));
        }
    }
}
