package api

import (
	"cmp"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
)

// splitBatch leaves each event's own faults, such as a repeated field, to that event's answer.
func splitBatch(body []byte) ([]jsontext.Value, error) {
	var batch struct {
		Events eventTexts `json:"events"`
	}
	err := problem.DecodeJSON("", body, &batch, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	switch {
	case len(batch.Events) > ledger.MaxBatch:
		return nil, problem.Invalid("events has more than %d items: send them in several batches", ledger.MaxBatch)
	case err == nil && batch.Events == nil:
		return nil, problem.Invalid("events is missing: send an array of events")
	}
	return batch.Events, err
}

type eventTexts []jsontext.Value

// UnmarshalJSONFrom stops at the first event too many, so that a long array costs no memory.
func (texts *eventTexts) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if start, err := decoder.ReadToken(); err != nil || start.Kind() != '[' || *texts != nil {
		return cmp.Or(err, errNotOneArray)
	}
	for *texts = (eventTexts{}); decoder.PeekKind() != ']'; {
		text, err := decoder.ReadValue()
		if *texts = append(*texts, text.Clone()); err != nil || len(*texts) > ledger.MaxBatch {
			return cmp.Or(err, errNotOneArray)
		}
	}
	_, err := decoder.ReadToken()
	return err
}

var errNotOneArray = errors.New("not one array of events")
