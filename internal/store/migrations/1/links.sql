-- Legacy accounts and orders are keyed by hashes. An import sorts its rows by them, so that it only
-- appends to their indexes.

-- One row, once anything has been imported: the systems, and what whole exports have shown.
CREATE TABLE catalog (
    id     {number} PRIMARY KEY,
    sealed {blob}
) {table};

CREATE TABLE batches (
    id     {number} PRIMARY KEY,
    system {text},
    state  {text},
    record {text} -- JSON
) {table};

-- Who has an email, phone, login or person key, or was merged into an ID. A row is only a hint: the
-- rules compare the sealed values themselves.
CREATE TABLE identifiers (
    tag    {number}, -- keyed hash of the side and the value
    holder {text},   -- an account's ID, or a legacy account's hash
    PRIMARY KEY (tag, holder)
) {table};

CREATE TABLE legacy_accounts (
    hash    {text} PRIMARY KEY,
    system  {text},
    batch   {number}, -- the last that changed it
    person  {text},
    reason  {text},
    refused {text}, -- JSON: the accounts that it is never linked to automatically
    sealed  {blob}
) {table};

-- The primary key is what allows a legacy account only one link.
CREATE TABLE links (
    legacy    {text} PRIMARY KEY,
    person    {text},
    system    {text},
    secret    {text},
    origin    {text},
    owner     {text},
    tick      {number},
    made_at   {number},
    batch     {number},
    rule      {text},
    suspended {flag}
) {table};
CREATE INDEX links_by_origin ON links (origin, legacy);
CREATE INDEX links_by_rule ON links (batch, rule, legacy) WHERE legacy = person;

-- Who has read a history through a link. The audit log has each read.
CREATE TABLE link_reads (
    link_ref {text},
    actor    {text},
    role     {text},
    reads    {number},
    first_at {number},
    last_at  {number},
    PRIMARY KEY (link_ref, actor, role)
) {table};

CREATE TABLE reviews (
    person      {text} PRIMARY KEY,
    system      {text},
    batch       {number},
    open        {flag},
    rank        {number},
    taken_until {number},
    record      {text} -- JSON
) {table};
CREATE INDEX reviews_open ON reviews (rank, person) WHERE open;

CREATE TABLE samples (
    batch    {number},
    person   {text},
    rule     {text},
    account  {text},
    verdict  {text},
    reviewer {text},
    PRIMARY KEY (batch, person)
) {table};

CREATE TABLE legacy_orders (
    hash   {text} PRIMARY KEY,
    holder {text}, -- a legacy account's hash, or '' for nobody
    sealed {blob}
) {table};
CREATE INDEX legacy_orders_by_holder ON legacy_orders (holder);

CREATE TABLE legacy_notes (
    order_hash {text},
    hash       {text}, -- of the caller's ID for the note
    sealed     {blob},
    PRIMARY KEY (order_hash, hash)
) {table};
