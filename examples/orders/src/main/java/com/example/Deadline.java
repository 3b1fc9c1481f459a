package com.example;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;
import no.hendelse.bus.Reference;

/** With no key, so that a dead letter of its order does not hold it. A search for the order still finds it. */
@EventTopic(name = "order.deadline")
record Deadline(@Reference UUID orderId) implements Job {}
