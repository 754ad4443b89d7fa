-- What a provider has reported about one order.
CREATE TABLE payments (
    order_id      {text},
    provider      {text},
    customer      {text}, -- keyed hash
    waiting_since {number}, -- since when it is paid and has no account, or 0
    history       {text}, -- JSON
    PRIMARY KEY (order_id, provider)
) {often updated};
CREATE INDEX payments_waiting ON payments (order_id, provider) WHERE waiting_since > 0;
CREATE INDEX payments_waiting_for ON payments (customer) WHERE waiting_since > 0;

CREATE TABLE customers (
    id      {text} PRIMARY KEY, -- keyed hash of the provider and its ID for the customer
    account {text}
) {table};
CREATE INDEX customers_by_account ON customers (account) WHERE account <> '';
