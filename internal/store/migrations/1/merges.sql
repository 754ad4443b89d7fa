CREATE TABLE merges (
    id         {text} PRIMARY KEY,
    source     {text},
    target     {text},
    state      {text},
    version    {number},
    generation {number},
    created_at {number},
    due        {number}, -- when a worker may take it, or 0 if it needs none
    lease      {number},
    calling    {text}, -- the participant whose step it is at, if any
    record     {text} -- JSON
) {scattered};
CREATE INDEX merges_due ON merges (due, id) WHERE due > 0 AND calling = '';
CREATE INDEX merges_calling ON merges (calling, due, id) WHERE calling <> '';
-- Its condition is always true. It keeps PostgreSQL from walking this index in search of a rare state.
CREATE INDEX merges_by_age ON merges (created_at, id) WHERE created_at > 0;
CREATE INDEX merges_by_state ON merges (state, created_at, id);
CREATE INDEX merges_by_source ON merges (source, state);
CREATE INDEX merges_by_target ON merges (target, state);

-- One row lists a page of one origin's items that one step treated alike.
CREATE TABLE journal (
    merge_id {text},
    page     {number},
    step     {text},
    action   {text},
    origin   {text},
    items    {text}, -- JSON
    PRIMARY KEY (merge_id, page)
) {table};
