package com.example;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;

@EventTopic(name = "payment.refund_due")
record RefundDue(@Key UUID orderId) implements DomainEvent {}
