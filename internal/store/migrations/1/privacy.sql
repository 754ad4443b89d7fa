-- One row for each erased account, by its representative, and each erased legacy account, by its hash.
-- It is changed only under that one's lock, and stays for good.
CREATE TABLE erasures (
    subject    {text},
    side       {text}, -- current or legacy
    at         {number},
    keep_until {number}, -- when its amounts and orders go
    stage      {text},
    due        {number}, -- when a worker next takes it, or 0
    along      {text}, -- JSON: the legacy accounts that were erased with it
    doubtful   {text}, -- JSON: those that may be the same person's, and were kept
    PRIMARY KEY (side, subject)
) {table};
CREATE INDEX erasures_due ON erasures (due) WHERE due > 0;
