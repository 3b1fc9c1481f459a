openapi: 3.1.0
info:
  title: Hendelse
  version: 0.1.0
  description: The token alone decides the environment. Money is a whole number of the currency's minor unit.
security:
  - token: []
paths:
  /api/bus/topics:
    get:
      tags: [bus]
      summary: Each topic's unsettled deliveries, from one snapshot
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/TopicList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/topics/{topic}/schema:
    get:
      tags: [bus]
      summary: The JSON Schema of a topic's payload
      parameters:
        - {name: topic, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/events:
    get:
      tags: [bus]
      summary: Search the events
      parameters:
        - $ref: '#/components/parameters/q'
        - $ref: '#/components/parameters/topic'
        - $ref: '#/components/parameters/key'
        - $ref: '#/components/parameters/tenantId'
        - $ref: '#/components/parameters/correlationId'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - $ref: '#/components/parameters/reveal'
        - $ref: '#/components/parameters/reason'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EventList'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [bus]
      summary: Publish CloudEvents 1.0 to external topics. In binary mode the attributes are ce- headers
      requestBody:
        content:
          application/cloudevents+json: {schema: {$ref: '#/components/schemas/CloudEvent'}}
          application/cloudevents-batch+json: {schema: {type: array, items: {$ref: '#/components/schemas/CloudEvent'}}}
          application/json: {schema: {type: object}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Published'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/events/{id}:
    get:
      tags: [bus]
      summary: One event, with its deliveries and their failed attempts
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: '#/components/parameters/reveal'
        - $ref: '#/components/parameters/reason'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Event'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/events/{id}/retry:
    post:
      tags: [bus]
      summary: Make the next attempt at its failing deliveries now
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Retry'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Retried'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/deliveries:
    get:
      tags: [bus]
      summary: The deliveries of relayed events
      parameters:
        - {name: cause, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/state'
        - $ref: '#/components/parameters/topic'
        - $ref: '#/components/parameters/subscriber'
        - $ref: '#/components/parameters/tenantId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/DeliveryList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/causes:
    get:
      tags: [bus]
      summary: The dead letters by cause, the largest group first
      parameters:
        - $ref: '#/components/parameters/tenantId'
        - $ref: '#/components/parameters/topic'
        - $ref: '#/components/parameters/subscriber'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/CauseList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /platform/event-bus/replay:
    post:
      tags: [bus]
      summary: Replay dead letters. Give a filter, or all
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FailureFilter'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Replayed'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /platform/event-bus/retry:
    post:
      tags: [bus]
      summary: Try failing deliveries now. Give a filter, or all
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FailureFilter'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Retried'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /platform/event-bus/discard:
    post:
      tags: [bus]
      summary: Discard dead letters, or failing deliveries. Give a filter, or all, and a reason
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - $ref: '#/components/schemas/FailureFilter'
                - properties: {state: {type: string, enum: [dead, failing], default: dead}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Discarded'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/replays:
    get:
      tags: [bus]
      summary: The replays
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/RunList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/replays/{id}:
    get:
      tags: [bus]
      summary: A replay's progress
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/replays/{id}/cancel:
    post:
      tags: [bus]
      summary: Stop a replay
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/backfills:
    get:
      tags: [bus]
      summary: The backfills
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/RunList'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [bus]
      summary: Hand stored events to a subscriber. With dryRun, answers 200 with a preview
      parameters:
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/BackfillRequest'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BackfillPreview'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/backfills/{id}:
    get:
      tags: [bus]
      summary: A backfill's progress
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/backfills/{id}/cancel:
    post:
      tags: [bus]
      summary: Stop a backfill
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/rebuilds:
    get:
      tags: [bus]
      summary: The rebuilds
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/RunList'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [bus]
      summary: Empty a subscriber's read model, and hand it all history before any new event. With dryRun, answers 200 with a preview
      parameters:
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/RebuildRequest'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BackfillPreview'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/rebuilds/{id}:
    get:
      tags: [bus]
      summary: A rebuild's progress
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/metrics:
    get:
      tags: [bus]
      summary: The metrics of the token's environment
      responses:
        '200': {description: OK, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/subscribers:
    get:
      tags: [bus]
      summary: The subscribers
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SubscriberList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/subscribers/{name}/pause:
    post:
      tags: [bus]
      summary: Pause a subscriber on all nodes
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Subscriber'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/subscribers/{name}/resume:
    post:
      tags: [bus]
      summary: Resume a subscriber
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Subscriber'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/subscribers/{name}/retire:
    post:
      tags: [bus]
      summary: End the subscriptions that no node handles. Needs a reason
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Discarded'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/endpoints:
    get:
      tags: [bus]
      summary: The endpoints
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EndpointList'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [bus]
      summary: Make an endpoint. The answer has its secret
      parameters:
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/EndpointRequest'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/endpoints/{id}:
    get:
      tags: [bus]
      summary: One endpoint
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/endpoints/{id}/attempts:
    get:
      tags: [bus]
      summary: The requests that were made to it
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EndpointAttemptList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/endpoints/{id}/test:
    post:
      tags: [bus]
      summary: Send it a test
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EndpointAttempt'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/endpoints/{id}/rotate:
    post:
      tags: [bus]
      summary: Give it a new secret. The answer has that
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Rotation'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/endpoints/{id}/move:
    post:
      tags: [bus]
      summary: Give it another URL
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Move'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/endpoints/{id}/delete:
    post:
      tags: [bus]
      summary: Delete it, and discard its unsettled deliveries. Needs a reason
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Discarded'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/asyncapi:
    get:
      tags: [bus]
      summary: The catalog as AsyncAPI 3
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/jobs:
    get:
      tags: [bus]
      summary: The jobs that are not due yet, by due time
      parameters:
        - $ref: '#/components/parameters/topic'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/JobList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/nodes:
    get:
      tags: [bus]
      summary: The running nodes
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/NodeList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/bridges:
    get:
      tags: [bus]
      summary: The bridges to brokers, and how they fare
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BridgeList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bus/log:
    get:
      tags: [bus]
      summary: The operator log
      parameters:
        - {name: q, in: query, schema: {type: string}, description: "Words that must all be in the summary or the reason"}
        - {name: operator, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {type: string, enum: [replay, discard, retry, pause, resume, retire, backfill, rebuild, cancel, reveal, token, endpoint, move, rotate, test, disable, delete, remedy, application]}}
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/LogEntryList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /metrics:
    get:
      tags: [bus]
      summary: Prometheus metrics
      responses:
        '200': {description: OK, content: {text/plain: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bookings:
    post:
      tags: [platform]
      summary: Ask for a booking
      parameters:
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/BookingRequest'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Booking'}}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [platform]
      summary: The bookings
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BookingList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bookings/{id}:
    get:
      tags: [platform]
      summary: One booking
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Booking'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bookings/{id}/approve:
    post:
      tags: [platform]
      summary: Approve a booking
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Booking'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bookings/{id}/reject:
    post:
      tags: [platform]
      summary: Reject a booking
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Booking'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/payments:
    get:
      tags: [platform]
      summary: The payments
      parameters:
        - $ref: '#/components/parameters/bookingId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PaymentList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/payments/{id}/simulate:
    post:
      tags: [platform]
      summary: Play the provider of a simulator payment
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Simulation'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Payment'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/ledger/entries:
    get:
      tags: [platform]
      summary: The ledger's entries
      parameters:
        - $ref: '#/components/parameters/bookingId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/LedgerEntryList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/ledger/balances:
    get:
      tags: [platform]
      summary: The balance of each account and currency
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BalanceList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/notifications:
    get:
      tags: [platform]
      summary: The notifications
      parameters:
        - {name: recipient, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/bookingId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/NotificationList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/audit:
    get:
      tags: [platform]
      summary: The audit trail
      parameters:
        - $ref: '#/components/parameters/bookingId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/AuditRecordList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bookings/{id}/cancel:
    post:
      tags: [platform]
      summary: Cancel a booking, and cancel or refund its payment
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Booking'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/bookings/{id}/pay:
    post:
      tags: [platform]
      summary: Start a new payment for an approved booking whose last one has ended unpaid
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Booking'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/calendars:
    post:
      tags: [platform]
      summary: The address of a resource's iCalendar feed
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CalendarRequest'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Calendar'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /calendars/{environment}/{id}.ics:
    get:
      tags: [platform]
      summary: A resource's iCalendar feed
      security: []
      parameters:
        - {name: environment, in: path, required: true, schema: {type: string}}
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {text/calendar: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/payments/{id}/refunds:
    post:
      tags: [platform]
      summary: Refund a payment or a part of it, or record a refund that was paid from the bank
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/RefundRequest'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/RefundAccepted'}}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [platform]
      summary: A payment's refunds
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/RefundList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/ledger/payouts:
    get:
      tags: [platform]
      summary: The payouts
      parameters:
        - $ref: '#/components/parameters/tenantId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PayoutList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/ledger/payouts/{id}/confirm:
    post:
      tags: [platform]
      summary: Confirm that the bank has paid a payout
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Confirmation'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Payout'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/ledger/payouts/{id}/withdraw:
    post:
      tags: [platform]
      summary: Give up a payout that the bank has not paid. Needs a reason
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Payout'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/ledger/corrections:
    post:
      tags: [platform]
      summary: Book a correcting entry
      parameters:
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Correction'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/LedgerEntry'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/accounting/compared:
    post:
      tags: [platform]
      summary: Say that the books have been compared with the bank after a restore or a failover, so that payouts go on. Needs a reason
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Compared'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/accounting/close:
    post:
      tags: [platform]
      summary: Read the providers' balances, prepare payouts and close a day's journal, by default yesterday's
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CloseRequest'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Closing'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/accounting/journals:
    get:
      tags: [platform]
      summary: The days that are closed
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/JournalList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/accounting/journals/{day}.csv:
    get:
      tags: [platform]
      summary: A closed day's journal
      parameters:
        - {name: day, in: path, required: true, schema: {type: string}}
        - {name: locale, in: query, schema: {type: string}, description: "Such as nb-NO, for that locale's separator and decimal mark"}
      responses:
        '200': {description: OK, content: {text/csv: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/accounting/statements:
    get:
      tags: [platform]
      summary: The tenants' statements
      parameters:
        - $ref: '#/components/parameters/tenantId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/StatementLineList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoicing/sellers/{tenantId}:
    put:
      tags: [invoicing]
      summary: Give or replace a seller's details and terms
      parameters:
        - {name: tenantId, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SellerRequest'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Seller'}}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [invoicing]
      summary: A seller
      parameters:
        - {name: tenantId, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Seller'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoicing/sellers/{tenantId}/invoices.csv:
    get:
      tags: [invoicing]
      summary: A seller's invoices and credit notes, with a row for each VAT code
      parameters:
        - {name: tenantId, in: path, required: true, schema: {type: string}}
        - {name: from, in: query, schema: {type: string, format: date}}
        - {name: until, in: query, schema: {type: string, format: date}, description: "The last day, included"}
        - {name: locale, in: query, schema: {type: string}, description: "Such as nb-NO, for that locale's separator and decimal mark"}
      responses:
        '200': {description: OK, content: {text/csv: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoicing/sellers/{tenantId}/payments.csv:
    get:
      tags: [invoicing]
      summary: A seller's payments
      parameters:
        - {name: tenantId, in: path, required: true, schema: {type: string}}
        - {name: from, in: query, schema: {type: string, format: date}}
        - {name: until, in: query, schema: {type: string, format: date}, description: "The last day, included"}
        - {name: locale, in: query, schema: {type: string}, description: "Such as nb-NO, for that locale's separator and decimal mark"}
      responses:
        '200': {description: OK, content: {text/csv: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoicing/run:
    post:
      tags: [invoicing]
      summary: Invoice the bookings that have ended by a day, by default yesterday
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/InvoiceRunRequest'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/InvoiceRun'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoicing/bank-files:
    post:
      tags: [invoicing]
      summary: Match the payments in a camt.054 or OCR giro file
      requestBody: {content: {application/xml: {}, text/plain: {}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BankFileResult'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoicing/payments:
    get:
      tags: [invoicing]
      summary: The payments in the banks' files
      parameters:
        - $ref: '#/components/parameters/tenantId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BankPaymentList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoices:
    get:
      tags: [invoicing]
      summary: The invoices and credit notes
      parameters:
        - $ref: '#/components/parameters/tenantId'
        - $ref: '#/components/parameters/bookingId'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/InvoiceList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoices/{id}:
    get:
      tags: [invoicing]
      summary: An invoice or a credit note
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Invoice'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoices/{id}.xml:
    get:
      tags: [invoicing]
      summary: The EHF document, as it was issued
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/xml: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/invoices/{id}/send:
    post:
      tags: [invoicing]
      summary: Hand a document that is waiting or has failed to the access point
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Invoice'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /invoices/{environment}/{key}.xml:
    get:
      tags: [invoicing]
      summary: The seller's copy of a document
      security: []
      parameters:
        - {name: environment, in: path, required: true, schema: {type: string}}
        - {name: key, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/xml: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/gdpr/exports:
    post:
      tags: [platform]
      summary: Collect a data subject's data
      parameters:
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Subject'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/SubjectRequest'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/gdpr/erasures:
    post:
      tags: [platform]
      summary: Erase a data subject after the grace period
      parameters:
        - $ref: '#/components/parameters/Idempotency-Key'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Subject'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/SubjectRequest'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/gdpr/requests:
    get:
      tags: [platform]
      summary: The exports and erasures, without their data
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/order'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SubjectRequestList'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/gdpr/requests/{id}:
    get:
      tags: [platform]
      summary: One request, with the data of a completed export
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SubjectRequest'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/gdpr/requests/{id}/cancel:
    post:
      tags: [platform]
      summary: Cancel an erasure that has not begun
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SubjectRequest'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /webhooks/{provider}:
    post:
      tags: [webhooks]
      summary: A provider's signed webhook. Its secret decides the environment
      security: []
      parameters:
        - {name: provider, in: path, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Received'}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Problem:
      description: A refusal, whose detail names the field and the cause
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
  parameters:
    Idempotency-Key: {name: Idempotency-Key, in: header, schema: {type: string}}
    q: {name: q, in: query, schema: {type: string}, description: "An event's id, key, tenant or correlation, or a provider's id"}
    topic: {name: topic, in: query, schema: {type: string}}
    key: {name: key, in: query, schema: {type: string}}
    tenantId: {name: tenantId, in: query, schema: {type: string}}
    correlationId: {name: correlationId, in: query, schema: {type: string}}
    since: {name: since, in: query, schema: {$ref: '#/components/schemas/Moment'}}
    until: {name: until, in: query, schema: {$ref: '#/components/schemas/Moment'}}
    reveal: {name: reveal, in: query, schema: {type: boolean}, description: "Unmasks personal data, needs the right to operate, and is logged"}
    reason: {name: reason, in: query, schema: {type: string}, description: "For the operator log"}
    state: {name: state, in: query, schema: {type: string, enum: [pending, failing, held, dead, delivered, discarded]}}
    subscriber: {name: subscriber, in: query, schema: {type: string}}
    bookingId: {name: bookingId, in: query, schema: {type: string, format: uuid}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000}}
    cursor: {name: cursor, in: query, schema: {type: string}, description: "The next of the page before"}
    order: {name: order, in: query, schema: {type: string, enum: [asc, desc]}}
  schemas:
    Moment: {type: string, description: "An age such as 24h, a time with a zone, or a date in UTC"}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer, format: int64}
        detail: {type: string}
    Topic:
      type: object
      required: [topic, producer, description, job, subscribers, scheduled, pending, failing, held, dead, oldestAt, oldestPendingAt, queued, oldestFailingAt, oldestDeadAt]
      properties:
        topic: {type: string}
        producer: {type: string}
        description: {type: string}
        job: {type: boolean}
        subscribers: {type: array, items: {type: string}}
        scheduled: {type: integer, format: int64}
        pending: {type: integer, format: int64}
        failing: {type: integer, format: int64}
        held: {type: integer, format: int64}
        dead: {type: integer, format: int64}
        oldestAt: {type: [string, "null"], format: date-time}
        oldestPendingAt: {type: [string, "null"], format: date-time}
        queued: {type: integer, format: int64}
        oldestFailingAt: {type: [string, "null"], format: date-time}
        oldestDeadAt: {type: [string, "null"], format: date-time}
    Subscriber:
      type: object
      required: [name, topics, unhandledTopics, removed, paused, pausedBecause, unsettled, scheduled, pending, failing, held, dead, oldestAt, oldestPendingAt, settings, unhandledSince, pausedAt, throttledUntil, breakerOpenedAt, rebuilding, queued, oldestFailingAt, oldestDeadAt]
      properties:
        name: {type: string}
        topics: {type: array, items: {type: string}}
        unhandledTopics: {type: array, items: {type: string}}
        removed: {type: boolean}
        paused: {type: boolean}
        pausedBecause: {type: [string, "null"]}
        throttledUntil: {type: [string, "null"], format: date-time}
        rebuilding: {type: boolean}
        breakerOpenedAt: {type: [string, "null"], format: date-time}
        unsettled: {type: integer, format: int64}
        scheduled: {type: integer, format: int64}
        pending: {type: integer, format: int64}
        failing: {type: integer, format: int64}
        held: {type: integer, format: int64}
        dead: {type: integer, format: int64}
        oldestAt: {type: [string, "null"], format: date-time}
        oldestPendingAt: {type: [string, "null"], format: date-time}
        settings: {type: [object, "null"]}
        unhandledSince: {type: [string, "null"], format: date-time}
        pausedAt: {type: [string, "null"], format: date-time}
        queued: {type: integer, format: int64}
        oldestFailingAt: {type: [string, "null"], format: date-time}
        oldestDeadAt: {type: [string, "null"], format: date-time}
    Event:
      type: object
      required: [id, topic, version, key, tenantId, sandbox, createdAt, correlationId, causationId, trace, data, context]
      properties:
        id: {type: string}
        topic: {type: string}
        version: {type: integer, format: int64}
        key: {type: [string, "null"]}
        tenantId: {type: [string, "null"]}
        sandbox: {type: boolean}
        createdAt: {type: string, format: date-time}
        correlationId: {type: string}
        causationId: {type: [string, "null"]}
        trace: {type: [string, "null"]}
        context: {type: [object, "null"]}
        data: {type: object}
        deliveries: {type: array, items: {$ref: '#/components/schemas/Delivery'}}
    Delivery:
      type: object
      required: [id, eventId, topic, key, tenantId, subscriber, state, attempts, since, nextAttemptAt, lastError, cause, diedAt, settledAt, discardReason, holds, heldBy, stopped, queued, backfill]
      properties:
        id: {type: string}
        eventId: {type: string}
        topic: {type: string}
        key: {type: [string, "null"]}
        tenantId: {type: [string, "null"]}
        subscriber: {type: string}
        state: {type: string, enum: [pending, failing, held, dead, delivered, discarded]}
        attempts: {type: integer, format: int64}
        since: {type: string, format: date-time}
        nextAttemptAt: {type: [string, "null"], format: date-time}
        lastError: {type: [string, "null"]}
        cause: {type: [string, "null"]}
        diedAt: {type: [string, "null"], format: date-time}
        settledAt: {type: [string, "null"], format: date-time}
        discardReason: {type: [string, "null"]}
        holds: {type: integer, format: int64}
        heldBy: {type: [string, "null"]}
        stopped: {type: [string, "null"]}
        backfill: {type: boolean}
        failedAttempts: {type: array, items: {$ref: '#/components/schemas/FailedAttempt'}}
        queued: {type: boolean}
    FailedAttempt:
      type: object
      required: [attempt, failedAt, error, stackTrace]
      properties:
        attempt: {type: integer, format: int64}
        failedAt: {type: string, format: date-time}
        error: {type: string}
        stackTrace: {type: string}
    Cause:
      type: object
      required: [cause, subscriber, topics, error, count, holds, firstDiedAt, lastDiedAt, queued]
      properties:
        cause: {type: string}
        subscriber: {type: string}
        topics: {type: array, items: {type: string}}
        error: {type: string}
        count: {type: integer, format: int64}
        holds: {type: integer, format: int64}
        firstDiedAt: {type: string, format: date-time}
        lastDiedAt: {type: string, format: date-time}
        queued: {type: integer, format: int64}
    Job:
      type: object
      required: [id, topic, key, dueAt, references]
      properties:
        id: {type: string}
        topic: {type: string}
        key: {type: [string, "null"]}
        dueAt: {type: string, format: date-time}
        references: {type: array, items: {type: string}}
    Node:
      type: object
      required: [name, answering, hasBroker, brokerUp, seenAt, brokerChangedAt]
      properties:
        name: {type: string}
        answering: {type: boolean}
        hasBroker: {type: boolean}
        brokerUp: {type: boolean, description: "True also where there is no broker"}
        seenAt: {type: string, format: date-time}
        brokerChangedAt: {type: string, format: date-time}
    Bridge:
      type: object
      required: [name, subscriber, url, exports, imports, received]
      properties:
        name: {type: string}
        subscriber: {type: string}
        url: {type: string, description: "Without its login and properties"}
        exports: {oneOf: [{$ref: '#/components/schemas/BridgeDirection'}, {type: "null"}]}
        imports: {oneOf: [{$ref: '#/components/schemas/BridgeDirection'}, {type: "null"}]}
        received:
          type: [object, "null"]
          required: [imported, repeated, passedOver, unreadable, missed, missedAt, passedOverTypes]
          properties:
            imported: {type: integer}
            repeated: {type: integer}
            passedOver: {type: integer}
            unreadable: {type: integer}
            missed: {type: integer, description: "Messages that the broker removed before the bridge had read them"}
            missedAt: {type: [string, "null"], format: date-time}
            passedOverTypes: {type: object, additionalProperties: {type: integer}, description: "Counts for the 100 most common types"}
    BridgeDirection:
      type: object
      required: [name, destination, topics, state, since, lastError, lastErrorAt, lag, behindSince]
      properties:
        name: {type: string, enum: [export, import]}
        destination: {type: string}
        topics: {type: array, items: {type: string}}
        state: {type: string, enum: [refused, away, connected, paused, waiting], description: "The worst of any node"}
        since: {type: [string, "null"], format: date-time}
        lastError: {type: [string, "null"]}
        lastErrorAt: {type: [string, "null"], format: date-time}
        lag: {type: [integer, "null"], description: "Unsettled deliveries, or messages that wait at the broker"}
        behindSince: {type: [string, "null"], format: date-time}
    LogEntry:
      type: object
      required: [seq, at, operator, action, summary, reason, about]
      properties:
        seq: {type: integer, format: int64}
        at: {type: string, format: date-time}
        operator: {type: string}
        action: {type: string}
        summary: {type: string}
        reason: {type: [string, "null"]}
        about: {type: array, items: {type: object, properties: {kind: {type: string, enum: [subscriber, event, replay, backfill, token, search]}, id: {type: string}}}}
    Run:
      type: object
      required: [id, kind, state, description, total, done, troubled, createdAt, endedAt, subscriber, underway, skipped, remaining, succeeded, failing, held, dead, abandoned]
      properties:
        id: {type: string}
        kind: {type: string, enum: [replay, backfill, rebuild]}
        state: {type: string, enum: [running, completed, cancelled]}
        description: {type: string}
        total: {type: integer, format: int64}
        done: {type: integer, format: int64}
        troubled: {type: integer, format: int64}
        createdAt: {type: string, format: date-time}
        endedAt: {type: [string, "null"], format: date-time}
        subscriber: {type: string}
        underway: {type: integer, format: int64}
        skipped: {type: integer, format: int64}
        remaining: {type: integer, format: int64}
        succeeded: {type: integer, format: int64}
        failing: {type: integer, format: int64}
        held: {type: integer, format: int64}
        dead: {type: integer, format: int64}
        abandoned: {type: integer, format: int64}
    RebuildRequest:
      type: object
      required: [subscriber]
      properties:
        subscriber: {type: string}
        dryRun: {type: boolean}
        reason: {type: string, description: Needed unless it is a dry run}
    BackfillRequest:
      type: object
      required: [subscriber]
      properties:
        subscriber: {type: string}
        tenantId: {type: string}
        key: {type: string}
        topic: {type: string}
        since: {$ref: '#/components/schemas/Moment'}
        until: {$ref: '#/components/schemas/Moment'}
        dryRun: {type: boolean}
        reason: {type: string}
    BackfillPreview:
      type: object
      required: [topics, total, fresh, repeated, discarded, skipped]
      properties:
        topics: {type: array, items: {type: string}}
        total: {type: integer, format: int64}
        fresh: {type: integer, format: int64}
        repeated: {type: integer, format: int64}
        discarded: {type: integer, format: int64}
        skipped: {type: integer, format: int64}
    FailureFilter:
      type: object
      properties:
        topic: {type: string}
        subscriber: {type: string}
        tenantId: {type: string}
        eventId: {type: string}
        cause: {type: string}
        since: {$ref: '#/components/schemas/Moment'}
        until: {$ref: '#/components/schemas/Moment'}
        all: {type: boolean}
        dryRun: {type: boolean}
        reason: {type: string}
    Reason:
      type: object
      properties:
        reason: {type: string}
    Retry:
      type: object
      properties:
        subscriber: {type: string}
        reason: {type: string}
    Replayed:
      type: object
      required: [replayed]
      properties:
        replayed: {type: integer, format: int64}
    Discarded:
      type: object
      required: [discarded]
      properties:
        discarded: {type: integer, format: int64}
    Retried:
      type: object
      required: [retried]
      properties:
        retried: {type: integer, format: int64}
    Received:
      type: object
      required: [duplicate]
      properties:
        duplicate: {type: boolean}
    EndpointRequest:
      type: object
      required: [url, topics]
      properties:
        url: {type: string}
        topics: {type: array, items: {type: string}}
        tenantId: {type: string}
        format: {type: string, enum: [standard, cloudevents]}
        personalData: {type: boolean}
        providerEvents: {type: boolean}
        reason: {type: string}
    Endpoint:
      type: object
      required: [id, subscriber, url, topics, tenantId, format, personalData, providerEvents, state, disabledBecause, failingSince, createdAt]
      properties:
        id: {type: string}
        subscriber: {type: string}
        url: {type: string}
        topics: {type: array, items: {type: string}}
        tenantId: {type: [string, "null"]}
        format: {type: string, enum: [standard, cloudevents]}
        personalData: {type: boolean}
        providerEvents: {type: boolean}
        state: {type: string, enum: [active, paused, disabled]}
        disabledBecause: {type: [string, "null"]}
        failingSince: {type: [string, "null"], format: date-time}
        createdAt: {type: string, format: date-time}
        secret: {type: string}
    EndpointAttempt:
      type: object
      required: [id, eventId, at, status, millis, reply]
      properties:
        id: {type: string}
        eventId: {type: [string, "null"]}
        at: {type: string, format: date-time}
        status: {type: [integer, "null"]}
        millis: {type: integer, format: int64}
        reply: {type: string}
    Rotation:
      type: object
      properties:
        overlap: {type: string}
        reason: {type: string}
    Move:
      type: object
      required: [url]
      properties:
        url: {type: string}
        reason: {type: string}
    BookingRequest:
      type: object
      required: [tenantId, resourceId, email, start, end, amount, currency, provider]
      properties:
        tenantId: {type: string}
        resourceId: {type: string}
        email: {type: string}
        start: {type: string, format: date-time}
        end: {type: string, format: date-time}
        amount: {type: integer, format: int64}
        currency: {type: string}
        provider: {type: string, enum: [stripe, vipps, simulator, invoice]}
        buyer: {$ref: '#/components/schemas/Buyer'}
        vat: {type: string, enum: ["25", "12", exempt], description: "With buyer, for the provider invoice"}
    Booking:
      type: object
      required: [id, state, paymentState, tenantId, resourceId, email, start, end, amount, currency, provider, buyer, vat, seasonId, createdAt]
      properties:
        id: {type: string, format: uuid}
        state: {type: string, enum: [pending_approval, approved, paid, rejected, cancelled]}
        paymentState: {type: string}
        tenantId: {type: string}
        resourceId: {type: string}
        email: {type: string}
        start: {type: string, format: date-time}
        end: {type: string, format: date-time}
        amount: {type: integer, format: int64}
        currency: {type: [string, "null"]}
        provider: {type: [string, "null"]}
        buyer: {oneOf: [{$ref: '#/components/schemas/Buyer'}, {type: "null"}]}
        vat: {type: [string, "null"]}
        seasonId: {type: [string, "null"]}
        createdAt: {type: string, format: date-time}
    Payment:
      type: object
      required: [id, bookingId, provider, intentId, state, amount, captured, refunded, currency, capturedCurrency, clientSecret, redirectUrl, createdAt, disputed, refusal]
      properties:
        id: {type: string, format: uuid}
        bookingId: {type: string, format: uuid}
        provider: {type: string}
        intentId: {type: [string, "null"]}
        state: {type: string}
        amount: {type: integer, format: int64}
        captured: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        currency: {type: string}
        capturedCurrency: {type: [string, "null"]}
        clientSecret: {type: [string, "null"]}
        redirectUrl: {type: [string, "null"]}
        createdAt: {type: string, format: date-time}
        disputed: {type: integer, format: int64}
        refusal: {type: [string, "null"]}
    Simulation:
      type: object
      required: [outcome]
      properties:
        outcome: {type: string, enum: [captured, failed]}
    LedgerEntry:
      type: object
      required: [id, kind, bookingId, tenantId, amount, currency, lines, reference, eventId, reason, createdAt]
      properties:
        id: {type: string, format: uuid}
        kind: {type: string}
        bookingId: {type: [string, "null"], format: uuid}
        tenantId: {type: [string, "null"]}
        reason: {type: [string, "null"], description: Why a correction was made}
        amount: {type: integer, format: int64}
        currency: {type: string}
        lines: {type: array, items: {$ref: '#/components/schemas/LedgerLine'}}
        reference: {type: string}
        eventId: {type: [string, "null"]}
        createdAt: {type: string, format: date-time}
    LedgerLine:
      type: object
      required: [account, debit, credit]
      properties:
        account: {type: string}
        debit: {type: integer, format: int64}
        credit: {type: integer, format: int64}
    Balance:
      type: object
      required: [account, currency, debit, credit, balance]
      properties:
        account: {type: string}
        currency: {type: string}
        debit: {type: integer, format: int64}
        credit: {type: integer, format: int64}
        balance: {type: integer, format: int64}
    Notification:
      type: object
      required: [id, eventId, topic, bookingId, recipient, subject, body, mailedAt, createdAt]
      properties:
        id: {type: string}
        eventId: {type: string}
        topic: {type: string}
        bookingId: {type: [string, "null"], format: uuid}
        recipient: {type: string}
        subject: {type: string}
        body: {type: string}
        mailedAt: {type: [string, "null"], format: date-time}
        createdAt: {type: string, format: date-time}
    AuditRecord:
      type: object
      required: [eventId, topic, bookingId, key, tenantId, correlationId, occurredAt, summary]
      properties:
        key: {type: [string, "null"]}
        eventId: {type: string}
        topic: {type: string}
        bookingId: {type: [string, "null"], format: uuid}
        tenantId: {type: [string, "null"]}
        correlationId: {type: string}
        occurredAt: {type: string, format: date-time}
        summary: {type: string}
    CloudEvent:
      type: object
      required: [specversion, id, source, type, data]
      properties:
        specversion: {type: string}
        id: {type: string}
        source: {type: string}
        type: {type: string}
        data: {type: object}
    Published:
      type: object
      required: [accepted, duplicates]
      properties:
        accepted: {type: integer, format: int64}
        duplicates: {type: integer, format: int64}
    CalendarRequest:
      type: object
      required: [tenantId, resourceId]
      properties:
        tenantId: {type: string}
        resourceId: {type: string}
    Calendar:
      type: object
      required: [url]
      properties:
        url: {type: string}
    RefundRequest:
      type: object
      required: [amount]
      properties:
        amount: {type: integer, format: int64}
        bankReference: {type: string, description: "Records a refund that was paid from the bank, and calls no provider"}
    RefundAccepted:
      type: object
      required: [id, paymentId, amount]
      properties:
        id: {type: string, format: uuid}
        paymentId: {type: string, format: uuid}
        amount: {type: integer, format: int64}
    Refund:
      type: object
      required: [id, providerId, state, amount, forCancellation, failure, bankReference, createdAt]
      properties:
        bankReference: {type: [string, "null"]}
        id: {type: string, format: uuid}
        providerId: {type: [string, "null"]}
        state: {type: string, enum: [requested, pending, succeeded, failed]}
        amount: {type: integer, format: int64}
        forCancellation: {type: boolean}
        failure: {type: [string, "null"]}
        createdAt: {type: string, format: date-time}
    Payout:
      type: object
      required: [id, tenantId, state, amount, currency, bankReference, completedAt, createdAt, withdrawnBecause]
      properties:
        id: {type: string, format: uuid}
        tenantId: {type: string}
        state: {type: string, enum: [prepared, held, uncovered, withdrawn, completed]}
        amount: {type: integer, format: int64}
        currency: {type: string}
        bankReference: {type: [string, "null"]}
        completedAt: {type: [string, "null"], format: date-time}
        createdAt: {type: string, format: date-time}
        withdrawnBecause: {type: [string, "null"]}
    Confirmation:
      type: object
      required: [bankReference]
      properties:
        bankReference: {type: string}
        alreadyPaid: {type: boolean, description: "Needed for a payout that is held, uncovered or withdrawn, which the bank must have paid already"}
        reason: {type: string}
    Correction:
      type: object
      required: [reason, currency, lines]
      properties:
        reason: {type: string}
        currency: {type: string}
        bookingId: {type: string, format: uuid, description: "For an entry that stands in for one of a booking's"}
        lines:
          type: array
          minItems: 2
          maxItems: 100
          items:
            type: object
            required: [account]
            properties:
              account: {type: string}
              debit: {type: integer, format: int64}
              credit: {type: integer, format: int64}
    Compared:
      type: object
      required: [resumed]
      properties:
        resumed: {type: boolean, description: False if no payout was waiting for a comparison}
    CloseRequest:
      type: object
      properties:
        day: {type: string, format: date}
    Closing:
      type: object
      required: [day, jobId]
      properties:
        day: {type: string, format: date}
        jobId: {type: string}
    Journal:
      type: object
      required: [day, entries, createdAt]
      properties:
        day: {type: string, format: date}
        entries: {type: integer, format: int64}
        createdAt: {type: string, format: date-time}
    StatementLine:
      type: object
      required: [tenantId, kind, description, amount, currency, createdAt]
      properties:
        tenantId: {type: string}
        kind: {type: string, enum: [sale, refund, refund_reversal, dispute, dispute_reversal, payout, subscription, correction_credit, correction_debit]}
        description: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        createdAt: {type: string, format: date-time}
    Subject:
      type: object
      required: [email]
      properties:
        email: {type: string}
    SubjectRequest:
      type: object
      required: [id, kind, state, email, dueAt, completedAt, createdAt, retained, data]
      properties:
        id: {type: string, format: uuid}
        kind: {type: string, enum: [export, erasure]}
        state: {type: string, enum: [scheduled, running, completed, cancelled]}
        email: {type: string}
        dueAt: {type: string, format: date-time}
        completedAt: {type: [string, "null"], format: date-time}
        createdAt: {type: string, format: date-time}
        retained: {type: object, additionalProperties: {type: string}, description: "By module, what the law has made an erasure keep"}
        data: {type: [object, "null"]}
    TopicList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Topic'}}
        next: {type: [string, "null"]}
    EventList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Event'}}
        next: {type: [string, "null"]}
    DeliveryList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Delivery'}}
        next: {type: [string, "null"]}
    CauseList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Cause'}}
        next: {type: [string, "null"]}
    RunList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Run'}}
        next: {type: [string, "null"]}
    SubscriberList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Subscriber'}}
        next: {type: [string, "null"]}
    JobList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Job'}}
        next: {type: [string, "null"]}
    NodeList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Node'}}
        next: {type: [string, "null"]}
    BridgeList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Bridge'}}
        next: {type: [string, "null"]}
    LogEntryList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/LogEntry'}}
        next: {type: [string, "null"]}
    BookingList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Booking'}}
        next: {type: [string, "null"]}
    PaymentList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Payment'}}
        next: {type: [string, "null"]}
    LedgerEntryList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/LedgerEntry'}}
        next: {type: [string, "null"]}
    BalanceList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Balance'}}
        next: {type: [string, "null"]}
    NotificationList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Notification'}}
        next: {type: [string, "null"]}
    AuditRecordList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/AuditRecord'}}
        next: {type: [string, "null"]}
    RefundList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Refund'}}
        next: {type: [string, "null"]}
    PayoutList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Payout'}}
        next: {type: [string, "null"]}
    Address:
      type: object
      required: [street, postalCode, city]
      properties:
        street: {type: string}
        postalCode: {type: string}
        city: {type: string}
    Buyer:
      type: object
      required: [name, organisationNumber, reference]
      properties:
        name: {type: string}
        organisationNumber: {type: string}
        reference: {type: string}
        address: {oneOf: [{$ref: '#/components/schemas/Address'}, {type: "null"}]}
    SellerRequest:
      type: object
      required: [name, organisationNumber, vatRegistered, address, account]
      properties:
        name: {type: string}
        organisationNumber: {type: string}
        vatRegistered: {type: boolean}
        address: {$ref: '#/components/schemas/Address'}
        account: {type: string}
        inBusinessRegister: {type: boolean}
        email: {type: [string, "null"]}
        paymentDays: {type: integer, format: int64}
        billing: {type: string, enum: [daily, monthly]}
        kidLength: {type: integer, format: int64}
        kidCheck: {type: string, enum: [mod10, mod11]}
        nextNumber: {type: integer, format: int64}
        reason: {type: string, description: "For the operator log"}
    Seller:
      type: object
      required: [tenantId, name, organisationNumber, vatRegistered, address, account, inBusinessRegister, email, paymentDays, billing, kidLength, kidCheck, nextNumber]
      properties:
        tenantId: {type: string}
        name: {type: string}
        organisationNumber: {type: string}
        vatRegistered: {type: boolean}
        address: {$ref: '#/components/schemas/Address'}
        account: {type: string}
        inBusinessRegister: {type: boolean}
        email: {type: [string, "null"]}
        paymentDays: {type: integer, format: int64}
        billing: {type: string, enum: [daily, monthly]}
        kidLength: {type: integer, format: int64}
        kidCheck: {type: string, enum: [mod10, mod11]}
        nextNumber: {type: integer, format: int64}
    InvoiceRunRequest:
      type: object
      properties:
        until: {type: string, format: date}
    InvoiceRun:
      type: object
      required: [until, jobId]
      properties:
        until: {type: string, format: date}
        jobId: {type: string}
    Invoice:
      type: object
      required: [id, kind, number, tenantId, buyerName, buyerOrganisationNumber, credits, kid, account, amount, vatAmount, paid, credited, currency, issueDate, dueDate, state, delivery, deliveryError, createdAt]
      properties:
        id: {type: string, format: uuid}
        kind: {type: string, enum: [invoice, credit_note]}
        number: {type: integer, format: int64}
        tenantId: {type: string}
        buyerName: {type: string}
        buyerOrganisationNumber: {type: string}
        credits: {type: [string, "null"], format: uuid}
        kid: {type: [string, "null"]}
        account: {type: string}
        amount: {type: integer, format: int64}
        vatAmount: {type: integer, format: int64}
        paid: {type: integer, format: int64}
        credited: {type: integer, format: int64}
        currency: {type: string}
        issueDate: {type: string, format: date}
        dueDate: {type: [string, "null"], format: date}
        state: {type: string, enum: [open, partly_paid, overdue, paid, credited, issued]}
        delivery: {type: string, enum: [waiting, queued, handed_over, delivered, failed]}
        deliveryError: {type: [string, "null"]}
        createdAt: {type: string, format: date-time}
    InvoiceList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Invoice'}}
        next: {type: [string, "null"]}
    BankFileResult:
      type: object
      required: [matched, unmatched, duplicates, totals]
      properties:
        matched: {type: integer, format: int64}
        unmatched: {type: integer, format: int64}
        duplicates: {type: integer, format: int64}
        totals: {type: object, additionalProperties: {type: integer, format: int64}}
    BankPayment:
      type: object
      required: [id, tenantId, account, kid, amount, currency, day, bankReference, state, doubt, invoiceId, createdAt]
      properties:
        id: {type: string, format: uuid}
        tenantId: {type: [string, "null"]}
        account: {type: string}
        kid: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        day: {type: string, format: date}
        bankReference: {type: string}
        state: {type: string, enum: [booked, waiting, dismissed]}
        doubt: {type: [string, "null"]}
        invoiceId: {type: [string, "null"], format: uuid}
        createdAt: {type: string, format: date-time}
    BankPaymentList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/BankPayment'}}
        next: {type: [string, "null"]}
    JournalList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Journal'}}
        next: {type: [string, "null"]}
    StatementLineList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/StatementLine'}}
        next: {type: [string, "null"]}
    SubjectRequestList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/SubjectRequest'}}
        next: {type: [string, "null"]}
    EndpointList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Endpoint'}}
        next: {type: [string, "null"]}
    EndpointAttemptList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/EndpointAttempt'}}
        next: {type: [string, "null"]}
