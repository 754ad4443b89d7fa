CREATE TABLE challenges (
    id      {text} PRIMARY KEY,
    expires {number},
    code    {text} -- JSON, of keyed hashes
) {table};

CREATE TABLE allowances (
    id      {text} PRIMARY KEY,
    expires {number},
    used    {number}
) {table};

-- Mail and text messages that are yet to be sent.
CREATE TABLE outbox (
    id       {text} PRIMARY KEY,
    account  {text},
    due      {number},
    expires  {number},
    attempts {number},
    sealed   {blob}
) {table};
CREATE INDEX outbox_due ON outbox (due);

CREATE TABLE cases (
    id         {text} PRIMARY KEY,
    kind       {text},
    state      {text},
    merge_id   {text},
    account    {text},
    opened_at  {number},
    generation {number},
    opened_by  {text},
    closed_by  {text},
    note       {blob} -- sealed
) {table};
CREATE INDEX cases_open ON cases (kind, opened_at, id) WHERE state = 'open';
CREATE INDEX cases_by_merge ON cases (merge_id);
