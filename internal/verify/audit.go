package verify

import (
	"bytes"
	"strconv"
)

// checkAudit follows the chain of seals from the first record to the mark at its end.
func checkAudit(c *checker) {
	var seq, at, lastSeq int64
	var actor, role, action, subject, lastSeal string
	var note, noteHash, seal []byte
	c.each(`SELECT seq, at, actor, role, action, subject, note, note_hash, seal FROM audit ORDER BY seq`,
		[]any{&seq, &at, &actor, &role, &action, &subject, &note, &noteHash, &seal}, func() {
			number := strconv.FormatInt(seq, 10)
			row := "audit record " + number
			due := c.vault.Hash("audit seal", lastSeal, number, strconv.FormatInt(at, 10), actor, role, action, subject, string(noteHash))
			if seq != lastSeq+1 {
				c.found(row, "should follow record %d, not %d", seq-1, lastSeq)
			} else if !bytes.Equal(seal, due) {
				c.found(row, "should match its seal")
			}
			// A note may have been erased, which leaves its hash.
			if len(note) > 0 {
				if text, err := c.vault.Open("audit note", number, note); err != nil || !bytes.Equal(noteHash, c.vault.Hash("audit note", number, string(text))) {
					c.found(row, "should have the note that was sealed")
				}
			}
			lastSeq, lastSeal = seq, string(seal)
		})

	var endSeq int64
	var end []byte
	c.each(`SELECT number, value FROM marks WHERE name = 'audit'`, []any{&endSeq, &end}, func() {})
	if endSeq != lastSeq || !bytes.Equal(end, c.vault.Hash("audit head", lastSeal)) {
		c.found("the audit log", "ends at record %d, which should match the sealed mark for record %d", lastSeq, endSeq)
	}
}
