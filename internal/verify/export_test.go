package verify

// Inspect lets a test verify a transaction that it then rolls back.
var Inspect = inspect
