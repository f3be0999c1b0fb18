package report

import (
	"cmp"
	"slices"
	"strings"
)

// PowerKind is what a privileged party can do to those who hold a token or have deposited funds.
type PowerKind string

// The kinds of power.
const (
	Mint     PowerKind = "mint"
	Seize    PowerKind = "seize"
	Block    PowerKind = "block"
	Tax      PowerKind = "tax"
	Withdraw PowerKind = "withdraw"
	Upgrade  PowerKind = "upgrade"
	Reclaim  PowerKind = "reclaim"
)

// powerOrder puts first what a buyer most needs to hear.
var powerOrder = []PowerKind{Block, Seize, Withdraw, Mint, Tax, Upgrade, Reclaim}

// buyerWords completes "The owner can ...", for a power with no bound and for one with a bound.
var buyerWords = map[PowerKind]struct{ unbounded, bounded string }{
	Block:    {"stop you from selling", "restrict trading within limits"},
	Seize:    {"take your tokens", "move holders' tokens within limits"},
	Withdraw: {"take deposited funds", "withdraw funds within limits"},
	Mint:     {"create new tokens", "create new tokens up to a cap"},
	Tax:      {"raise the fee steeply", "raise the fee up to a cap"},
	Upgrade:  {"replace the code", "replace the code after a delay"},
	Reclaim:  {"keep control after renouncing it", "keep some control after renouncing it"},
}

// Power is one thing that the holder of a role can do.
type Power struct {
	Kind PowerKind `json:"kind"`
	// Holder is the role, by the name of what the code tests.
	Holder string `json:"holder"`
	// Function is the entry through which the power is used, and Line the line that makes it one.
	Contract string `json:"contract"`
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	// Description speaks of this code, and names the bound if there is one.
	Description string `json:"description"`
	// Bounded says that the code caps the power at a harmless level.
	Bounded bool `json:"bounded"`
	// OutlivesRenouncing says that the holder keeps the power when the ownership is renounced.
	OutlivesRenouncing bool `json:"outlives_renouncing"`
	// Seat goes from the scanner to whoever can ask the chain, and is no part of a report.
	Seat Seat `json:"-"`
}

// Seat says how to learn who holds a role of a deployed contract. At most one way is set, and none
// for a role that many can hold.
type Seat struct {
	// Address is a holder that the code fixes.
	Address string
	// Getter is the signature of a function that returns the holder: `owner()`.
	Getter string
	// Slot is a position in storage, in hexadecimal, and Offset the bytes below the address in that word.
	Slot   string
	Offset int
}

// Headline says what the power means to a buyer: "The owner can stop you from selling".
func (p Power) Headline() string { return "The owner can " + p.words() }

func (p Power) words() string {
	if p.Bounded {
		return buyerWords[p.Kind].bounded
	}
	return buyerWords[p.Kind].unbounded
}

// OwnerRisk is how far a buyer must trust those who control the code.
// It is empty in a report that was stored before powers were assessed.
type OwnerRisk string

// The levels of owner risk.
const (
	NoOwnerRisk      OwnerRisk = "none"
	LimitedOwnerRisk OwnerRisk = "limited"
	HighOwnerRisk    OwnerRisk = "high"
)

// Rank orders the levels from 1 for none to 3 for high. It is 0 for any other value.
func (risk OwnerRisk) Rank() int {
	return slices.Index([]OwnerRisk{NoOwnerRisk, LimitedOwnerRisk, HighOwnerRisk}, risk) + 1
}

// Wording is the risk as it is shown. Where powers may lie in code that was not read, it is only a lower bound.
func (risk OwnerRisk) Wording(mayHidePowers bool) string {
	switch {
	case risk == HighOwnerRisk, risk != "" && !mayHidePowers:
		return string(risk)
	case risk == LimitedOwnerRisk:
		return "at least limited"
	}
	return "unknown"
}

// RankPowers sorts powers, the gravest first, and returns the risk that they amount to.
func RankPowers(powers []Power) OwnerRisk {
	slices.SortStableFunc(powers, func(a, b Power) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	switch {
	case len(powers) == 0:
		return NoOwnerRisk
	case powers[0].Bounded:
		return LimitedOwnerRisk
	}
	return HighOwnerRisk
}

func (p Power) rank() int {
	rank := slices.Index(powerOrder, p.Kind)
	if p.Bounded {
		rank += len(powerOrder)
	}
	return rank
}

// MayHidePowers reports whether code that was not read could hold powers that are not listed.
func (r *Report) MayHidePowers() bool {
	return r.Analysis.Status != Complete || len(r.Analysis.UnreadBases) > 0
}

// OwnerVerdict says in one sentence what the gravest of the ranked powers mean to a buyer.
func (r *Report) OwnerVerdict() string {
	powers := r.Powers
	var abilities []string
	for _, power := range powers {
		if power.Bounded == powers[0].Bounded && !slices.Contains(abilities, power.words()) {
			abilities = append(abilities, power.words())
		}
	}
	last := len(abilities) - 1
	switch {
	case last < 0 && r.MayHidePowers():
		return "No owner power was found in the code that was read, but the rest may hold some."
	case last < 0:
		return "No owner power over holders' funds was found."
	case last == 0:
		return "The owner can " + abilities[0] + "."
	}
	return "The owner can " + strings.Join(abilities[:last], ", ") + " and " + abilities[last] + "."
}

// HolderKind is what holds a role on the chain.
type HolderKind string

// The kinds of holder.
const (
	Renounced      HolderKind = "renounced"
	HeldByKey      HolderKind = "key"
	HeldByContract HolderKind = "contract"
)

// Holder is who held a role of a deployed contract when the report was made.
type Holder struct {
	// Role is the Holder of one or more powers, or "proxy admin".
	Role    string     `json:"role"`
	Kind    HolderKind `json:"kind"`
	Address string     `json:"address"`
}

// String says who holds the role, as a sentence.
func (h Holder) String() string {
	switch h.Kind {
	case Renounced:
		return h.Role + " is renounced, though what it set before still applies."
	case HeldByContract:
		return h.Role + " is held by a contract, " + h.Address + "."
	}
	return h.Role + " is held by one key, " + h.Address + "."
}

// Platform names the chain to show. Chain is always an EVM chain, which says nothing of Rust or Move.
// It is empty for Move of no known dialect.
func (r *Report) Platform() string {
	switch r.Language {
	case "rust":
		return "solana"
	case "move":
		return r.Dialect
	}
	return r.Chain
}
