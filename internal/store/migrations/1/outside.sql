-- The feed. Its numbers have no gaps, and rise in the order of commits.
CREATE TABLE changes (
    seq    {number} PRIMARY KEY,
    at     {number},
    change {text} -- JSON
) {table};

-- One row for each kind of outside system that an admin configures.
CREATE TABLE settings (
    name    {text} PRIMARY KEY,
    version {number},
    sealed  {blob}
) {table};

-- A row is changed only under its merge's lock.
CREATE TABLE sweeps (
    merge_id    {text},
    participant {text},
    due         {number},
    PRIMARY KEY (merge_id, participant)
) {table};
CREATE INDEX sweeps_due ON sweeps (participant, due, merge_id);

-- The feed is the outbox. This is each webhook's place in it.
CREATE TABLE deliveries (
    webhook  {text} PRIMARY KEY,
    seq      {number}, -- the last change that needs no more sending
    due      {number},
    lease    {number},
    failures {number},
    error    {text}
) {often updated};
