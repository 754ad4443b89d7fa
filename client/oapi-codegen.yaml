package: client
output: client.gen.go
generate:
  models: true
  client: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
compatibility:
  # Otherwise a new value elsewhere in the API could rename a constant.
  always-prefix-enum-values: true
