CREATE TABLE events (
    id         {text} PRIMARY KEY,
    account    {text},
    type       {text},
    data       {text}, -- canonical JSON, with keyed hashes in place of personal data
    status     {text},
    reason     {text},
    reroute    {text}, -- the ID that an operator put in place of account, if any
    applied_to {text},
    generation {number},
    tick       {number},
    previous   {text} -- the next older event in the chain that starts at accounts.last_event
) {scattered};

CREATE TABLE holds (
    event    {text} PRIMARY KEY,
    waits_on {text},
    tick     {number},
    sealed   {blob}, -- the whole event
    attempts {number},
    parked   {flag},
    error    {text}
) {table};
CREATE INDEX holds_waiting ON holds (waits_on, tick, event) WHERE NOT parked;
CREATE INDEX holds_by_age ON holds (tick, event);
CREATE INDEX holds_parked ON holds (tick, event) WHERE parked;
