package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// record is one entry of a place.
type record struct {
	place *facts.Place
	keys  []*facts.Term
}

// holder returns the first key, or nil for a plain variable.
func (r record) holder() *facts.Term {
	if len(r.keys) == 0 {
		return nil
	}
	return r.keys[0]
}

// is reports whether two records are the same holder's, in the same place.
func (r record) is(other record) bool { return r.place == other.place && r.holder() == other.holder() }

// slots tells which variable a slot that assembly computes belongs to.
type slots struct {
	// seeded holds a place for each constant that goes into a slot and is the position of no declared variable.
	seeded map[string]*facts.Place
}

// resolve reads `keccak256(key . position)` as the mapping at that position.
func (u *unit) resolve(place *facts.Place, keys []*facts.Term) record {
	const deepest = 2
	if len(keys) == 1 && keys[0].Is(facts.Hash) && place.Site.File == nil {
		if found := u.hashedRecord(keys[0], place, deepest); found.place != nil {
			return found
		}
	}
	if u.Token != nil && u.Token.Collectible && len(keys) == 2 && !isAccount(keys[0]) && isAccount(keys[1]) {
		// ERC-1155's books may put the item before the holder.
		return record{place, []*facts.Term{keys[1], keys[0]}}
	}
	return record{place, keys}
}

// hashedRecord takes the latest key and the latest position among the words that were hashed.
func (u *unit) hashedRecord(hash *facts.Term, unnamed *facts.Place, depth int) record {
	var found record
	var key *facts.Term
	words := wordsOf(hash)
	hasKnownSeed := slices.ContainsFunc(words, u.isKnownSeed)
	for _, word := range slices.Backward(words) {
		switch {
		case hasKnownSeed && isSeedLike(word) && !u.isKnownSeed(word):
			// A branch that reverts left the selector of its error in memory.
		case found.place == nil && word.Is(facts.Hash) && depth > 1:
			found = u.hashedRecord(word, unnamed, depth-1)
		case found.place == nil && word.Name == "slot" && len(word.Args) == 1 && word.Args[0].Is(facts.Load):
			found.place = word.Args[0].Place
		case found.place == nil && word.Is(facts.Const) && word.Number != nil:
			found.place = u.placeAt(word, unnamed)
		case key == nil && isAccount(word):
			key = word
		}
	}
	if key == nil {
		return record{}
	}
	return record{found.place, append(slices.Clip(found.keys), key)}
}

// isSeedLike recognises a constant that is too large to be the position of a declared variable.
func isSeedLike(word *facts.Term) bool {
	const widestPosition = 16
	return word.Number != nil && word.Number.BitLen() > widestPosition
}

func (u *unit) isKnownSeed(word *facts.Term) bool {
	return isSeedLike(word) && u.seeded[word.Number.String()] != nil
}

// wordsOf lists what was put into memory for a hash, taking apart a word that packs an account with a constant.
func wordsOf(hash *facts.Term) (words []*facts.Term) {
	hash.Find(func(part *facts.Term) bool {
		if part.Op != facts.Other || part.Name == "slot" || len(part.Args) == 0 {
			return false
		}
		for _, word := range part.Args {
			words = appendUnpacked(words, word)
		}
		return true
	})
	return words
}

func appendUnpacked(words []*facts.Term, word *facts.Term) []*facts.Term {
	if word.Is(facts.Other) && word.Name == "|" {
		words, word = append(words, word.Args[1]), word.Args[0]
	}
	for word.Is(facts.Other) && (word.Name == "<<" || word.Name == ">>" || word.Name == "&") {
		word = word.Args[0]
	}
	return append(words, word)
}

func isAccount(t *facts.Term) bool {
	return t.Op == facts.Caller || t.Op == facts.Self || t.Op == facts.Member || t.Type == "address" ||
		t.Op == facts.Load && t.Place.Type == "address"
}

func (u *unit) placeAt(position *facts.Term, unnamed *facts.Place) *facts.Place {
	name := position.Number.String()
	if u.seeded[name] != nil {
		return u.seeded[name]
	}
	if u.seeded == nil {
		u.seeded = map[string]*facts.Place{}
	}
	u.seeded[name] = unnamed
	for _, slot := range u.Layout {
		if slot.Namespace != "" || !position.Number.IsInt64() || position.Number.Int64() != int64(slot.Number) {
			continue
		}
		if i := slices.IndexFunc(u.places, func(p *facts.Place) bool { return p.Site == slot.Site }); i >= 0 {
			u.seeded[name] = u.places[i]
		}
	}
	return u.seeded[name]
}
