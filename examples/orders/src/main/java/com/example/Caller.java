package com.example;

import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

record Caller(
        @Personal String user,
        @Tenant String tenant,
        @Reference String requestId) {}
