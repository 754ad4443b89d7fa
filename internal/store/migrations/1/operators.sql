-- The browser holds the rest of a session, sealed. Without its row that is worthless.
CREATE TABLE sessions (
    id         {text} PRIMARY KEY, -- keyed hash
    expires_at {number}
) {table};
CREATE INDEX sessions_due ON sessions (expires_at);

-- People who have signed in through the company's provider, by their name in the audit log.
CREATE TABLE operators (
    id   {text} PRIMARY KEY, -- keyed hash of the issuer and the subject
    name {text}
) {table};

-- What began in each hour. A hold leaves no other trace once it is applied.
CREATE TABLE activity (
    hour   {number} PRIMARY KEY,
    merges {number},
    holds  {number}
) {often updated};
