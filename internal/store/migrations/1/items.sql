CREATE TABLE orders (
    id     {text} PRIMARY KEY,
    origin {text},
    owner  {text},
    tick   {number},
    facts  {text} -- JSON
) {scattered, moved together};
CREATE INDEX orders_by_origin ON orders (origin, id);

CREATE TABLE entitlements (
    origin   {text},
    order_id {text},
    product  {text},
    owner    {text},
    tick     {number},
    PRIMARY KEY (origin, order_id, product)
) {moved together};

CREATE TABLE coupons (
    origin     {text},
    code       {text},
    owner      {text},
    tick       {number},
    expires_at {number},
    used_by    {text},
    PRIMARY KEY (origin, code)
) {moved together};

CREATE TABLE sanctions (
    origin     {text},
    name       {text},
    owner      {text},
    tick       {number},
    imposed_on {text},
    kind       {text},
    until      {number},
    lifted     {flag},
    pardoned   {flag},
    reason     {blob}, -- sealed
    PRIMARY KEY (origin, name)
) {table};
CREATE INDEX sanctions_shared ON sanctions (imposed_on, name);

CREATE TABLE logins (
    origin      {text},
    tick        {number},
    owner       {text},
    provider    {text},
    fingerprint {text}, -- keyed hash of the provider and the subject
    subject     {blob}, -- sealed
    status      {text},
    removed     {flag},
    PRIMARY KEY (origin, tick)
) {table};
CREATE UNIQUE INDEX logins_held ON logins (fingerprint) WHERE NOT removed;
