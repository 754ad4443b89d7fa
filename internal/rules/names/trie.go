package names

import (
	"math/bits"
	"strings"
)

// spellings are some ways to write one sound, as a trie that starts at node 0.
type spellings []node

type node struct {
	next [32]uint8 // by a letter's low bits; 0 if no spelling goes on so
	ends places    // 1 if a spelling ends here
}

// either lists spellings; a dash is no letter at all.
func either(list string) spellings {
	trie := make(spellings, 1)
	for spelling := range strings.FieldsSeq(list) {
		var at uint8
		for _, letter := range strings.TrimPrefix(spelling, "-") {
			if trie[at].next[letter%32] == 0 {
				trie[at].next[letter%32] = uint8(len(trie))
				trie = append(trie, node{})
			}
			at = trie[at].next[letter%32]
		}
		trie[at].ends = 1
	}
	return trie
}

// past returns the places just after any of the spellings, read from any of the given places.
func (r *reading) past(from places, trie spellings) (to places) {
	for ; from != 0 && trie != nil; from &= from - 1 {
		for place, at := bits.TrailingZeros64(uint64(from)), uint8(0); ; place++ {
			to |= trie[at].ends << (place % 64)
			if at = trie[at].next[r.letters[place%64]%32]; at == 0 {
				break
			}
		}
	}
	return to
}
