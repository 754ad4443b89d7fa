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
