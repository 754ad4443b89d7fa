CREATE TABLE api_keys (
    id         {text} PRIMARY KEY, -- keyed hash of the key
    name       {text},
    role       {text},
    created_at {number},
    expires_at {number},
    revoked_at {number}
) {table};

CREATE TABLE audit (
    seq       {number} PRIMARY KEY,
    at        {number},
    actor     {text},
    role      {text},
    action    {text},
    subject   {text},
    note      {blob}, -- sealed
    note_hash {blob}, -- what the chain covers, so that a note can be sealed anew or erased
    seal      {blob}
) {table};
-- Its condition is always true. It keeps PostgreSQL from walking this index in search of a rare actor.
CREATE INDEX audit_by_time ON audit (at, seq) WHERE at > 0;
CREATE INDEX audit_by_subject ON audit (subject, at, seq);
CREATE INDEX audit_by_actor ON audit (actor, at, seq);
CREATE INDEX audit_by_action ON audit (action, at, seq);
