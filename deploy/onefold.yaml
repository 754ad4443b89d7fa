# Each key is the name of a flag: "onefold COMMAND --help" lists them. Flags beat variables such as
# ONEFOLD_DB, and variables beat this file. Give paths in full.

# A key at the top is for every command that has the flag.
db: /var/lib/onefold/onefold.db
# db: postgres://onefold@db.internal/onefold?sslmode=verify-full

# Created with a new database. Back it up apart from that: without it the data is lost.
key-file: /var/lib/onefold/onefold.key

# A key under a command's name is for that command alone.
serve:
  listen: 127.0.0.1:8080
  workers: 1

  # Off loopback, give a certificate, or say that a proxy ends TLS.
  # tls-cert: /etc/onefold/tls/chain.pem
  # tls-key: /etc/onefold/tls/key.pem
  # private-network: true

  # Behind a load balancer, give it time to see /readyz fail.
  # shutdown-delay: 5s

worker:
  # metrics-listen: 127.0.0.1:9090
