package problem

// InvalidRequest is any input that is malformed: a request, a flag or a file.
const InvalidRequest Code = "invalid_request"
