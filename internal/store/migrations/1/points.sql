-- A grant costs one row and two index entries here, three if it can expire.
CREATE TABLE lots (
    origin     {text},
    tick       {number},
    owner      {text},
    wallet     {text},
    event      {text},
    amount     {number},
    expires_at {number},
    remaining  {number},
    expired    {number},
    shift      {number},
    PRIMARY KEY (origin, tick)
) {moved together};
CREATE INDEX lots_live ON lots (origin, wallet, expires_at, tick) WHERE remaining > 0;
-- New lots go to the end of their expiry, so this index is written in few places.
CREATE INDEX lots_due ON lots (expires_at, tick, origin) WHERE remaining > 0 AND expires_at <> 9223372036854775807;
-- Only an undo draws on these.
CREATE INDEX lots_dormant ON lots (origin, wallet, expires_at, tick) WHERE remaining = 0 AND expired + shift > 0;

CREATE TABLE uses (
    origin   {text},
    at       {number},
    made     {number},
    owner    {text},
    wallet   {text},
    kind     {text},
    event    {text},
    amount   {number},
    owed     {number},
    forgiven {number},
    shift    {number},
    drawn    {number},
    first_at {number},
    draws    {text}, -- JSON
    prefer   {text}, -- JSON
    carriers {text}, -- JSON
    for_origin {text},
    for_at     {number},
    for_made   {number},
    merge_id   {text},
    PRIMARY KEY (origin, at, made)
) {table};
CREATE INDEX uses_owing ON uses (origin, at, made) WHERE owed > 0;
CREATE INDEX uses_carrying ON uses (origin, at, made) WHERE kind = 'carry' AND amount > 0;

-- Every entry but the grants, which the lots stand for.
CREATE TABLE entries (
    origin {text},
    tick   {number},
    kind   {text},
    lot    {number}, -- 0 for an entry on debt
    wallet {text},
    amount {number},
    event  {text},
    PRIMARY KEY (origin, tick, kind, lot, wallet)
) {table};
