create index on payments.payments (state, seq);
