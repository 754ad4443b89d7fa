package match

import (
	"hash/maphash"
	"math/bits"
)

// Finding equal values among millions is a hash join, and one big table would miss the cache on
// every probe. So each page sorts its keys into partitions while it is still in cache, and each
// partition is later joined alone, in a table that fits.
const partitionCount = 256

// A key is 40 bits of a value's hash: a partition's number, then 32 bits of which the last says
// whether the value is an account's ID.
type key uint64

const isID key = 1

// The seed differs from run to run. That changes no decision, and no file can be made to collide.
var seed = maphash.MakeSeed()

func keyOfID(id ID) key { return key(maphash.String(seed, string(id))>>24) | isID }

func keyOf(id Identifier) key {
	const goldenRatio = 0x9E3779B97F4A7C15
	hash := id.Number
	if id.Text != "" {
		hash = maphash.String(seed, id.Text)
	}
	high, low := bits.Mul64(hash+uint64(id.Kind), goldenRatio)
	return key((high^low)>>24) &^ isID
}

// A pageKey is a key, then the 24-bit place of its account in the page.
type pageKey uint64

func (k pageKey) partition() uint8 { return uint8(k >> 56) }

func appendKeys(keys []pageKey, a *Account, place int) []pageKey {
	keys = append(keys, pageKey(keyOfID(a.ID))<<24|pageKey(place))
	if a.MergedInto != "" && a.MergedInto != a.ID {
		keys = append(keys, pageKey(keyOfID(a.MergedInto))<<24|pageKey(place))
	}
	for id := range a.Identifiers() {
		keys = append(keys, pageKey(keyOf(id))<<24|pageKey(place))
	}
	return keys
}

type partitionedKeys struct {
	keys   []pageKey
	starts [partitionCount + 1]uint32
}

func (p *partitionedKeys) of(partition int) []pageKey {
	return p.keys[p.starts[partition]:p.starts[partition+1]]
}

func partition(keys []pageKey) partitionedKeys {
	p := partitionedKeys{keys: make([]pageKey, len(keys))}
	for _, k := range keys {
		p.starts[int(k.partition())+1]++
	}
	for i := range partitionCount {
		p.starts[i+1] += p.starts[i]
	}
	next := p.starts
	for _, k := range keys {
		p.keys[next[k.partition()]] = k
		next[k.partition()]++
	}
	return p
}
