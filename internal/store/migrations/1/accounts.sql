CREATE TABLE accounts (
    id                   {text} PRIMARY KEY,
    representative       {text},
    known                {flag},
    merged_at            {number},
    erasure              {number}, -- 1 once its personal data is gone, 2 once its books are too
    issued               {number},
    wallets              {text}, -- JSON: the totals of the lots and debts that this ID owns
    last_merge           {text},
    last_event           {text}, -- the head of this ID's chain of events
    -- The rest counts only on a representative.
    old_ids              {text}, -- JSON
    generation           {number},
    clock                {number},
    sessions_valid_after {number},
    running              {text},
    moving               {flag},
    frozen               {flag},
    backlog              {flag},
    sanctioned           {flag},
    stamp                {number} -- random, and new with every write: see guess.go
) {often updated};
CREATE INDEX accounts_with_backlog ON accounts (id) WHERE backlog AND known AND NOT moving AND representative = id;

CREATE TABLE profiles (
    account {text} PRIMARY KEY,
    sealed  {blob}
) {table};
