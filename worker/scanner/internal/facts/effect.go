package facts

import "github.com/assay/assay/worker/scanner/internal/analysis"

// EffectKind is what an Effect does.
type EffectKind uint8

const (
	// Sets gives Place the Value. Adds and Subtracts change it by Value.
	Sets EffectKind = iota
	Adds
	Subtracts
	// Inserts puts Value into the collection in Place, and Removes takes something out.
	Inserts
	Removes
	// Pays moves Value of the asset Target, nil for the chain's coin, From one holder To another.
	Pays
	// Mints and Burns change the supply of Target by Value, through code outside the project.
	Mints
	Burns
	// Freezes stops the holder From from moving Target, or lets them again.
	Freezes
	// Grants gives Role To somebody or takes it away, where no write to the role's place shows that.
	Grants
	// Calls runs Name on the contract or program Target, with Args.
	Calls
	// Upgrades runs the code Target on the unit's own state, or installs it.
	Upgrades
	// Destroys ends the unit, or the account or object Target, in favour of To.
	Destroys
)

var effectNames = [...]string{
	"sets", "adds", "subtracts", "inserts", "removes", "pays", "mints", "burns", "freezes", "grants",
	"calls", "upgrades", "destroys",
}

func (k EffectKind) String() string { return effectNames[k] }

// Writes reports whether the effect changes its Place.
func (k EffectKind) Writes() bool { return k <= Removes }

// Effect is one thing that an entry changes. An entry lists its effects in the order of the code.
type Effect struct {
	Kind  EffectKind
	Entry *Entry
	// Keys select the record within Place, outermost first. Where Place has a Container, the first
	// is the account or object.
	Place *Place
	Keys  []*Term
	// Each kind says which of these it has. The others are nil.
	Value, Target, From, To *Term
	Role                    *Role
	// Name and Args are those of the function through which it happens, if there is one.
	Name string
	Args []*Term
	// Callees are the project's own entries that a call can reach.
	Callees []*Entry
	// Gate is what holds on every path to the effect, beyond its entry's gate.
	Gate Gate
	// Site is where a finding about it belongs, and Via the line of the entry that leads there.
	Site, Via analysis.Site
	// Repeats says that it is inside a loop, and Wraps that a subtraction can go below zero without failing.
	Repeats, Wraps bool
	// Step is less than that of a Load which sees the change.
	Step int32
}

// Demands reports whether every path that causes the effect passes a guard that matches.
func (e *Effect) Demands(match func(*Guard) bool) bool {
	return e.Entry.Gate.Demands(match) || e.Gate.Demands(match)
}

// Passes reports whether some path that causes the effect goes through a guard that matches.
func (e *Effect) Passes(match func(*Guard) bool) bool {
	return e.Entry.Gate.Mentions(match) || e.Gate.Mentions(match)
}

// MovesFunds reports whether the effect transfers, creates or destroys assets.
func (e *Effect) MovesFunds() bool {
	return e.Kind == Pays || e.Kind == Mints || e.Kind == Burns || e.Kind == Destroys && e.To != nil
}
