package no.hendelse.ledger;

import java.time.LocalDate;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;

@EventTopic(
        name = "accounting.day.close",
        producer = "accounting",
        description = "A job that runs the batch which prepares payouts and closes a day's journal")
record CloseDay(LocalDate day) implements Job {

    static final String IF_DISCARDED =
            "The day stays open. The next close prepares its payouts, and has its entries in its own journal.";
}
