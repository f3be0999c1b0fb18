package facts

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
)

// Token is the extra detail that is kept of a unit that is a token.
type Token struct {
	// Collectible says that its balances count items. The Amount of a transfer may then be an item's number.
	Collectible bool
	// Transfers are the ways in which a holder's tokens move, and Approvals those in which a holder
	// lets another move them.
	Transfers, Approvals []*Transfer
	// Spendings are the functions through which an absent base spends an allowance.
	Spendings []*Transfer
	// BalanceOf is how it answers for the holder From, and Supply what it gives as the total.
	// Each is nil where an absent base answers.
	BalanceOf *Transfer
	Supply    *Term
	// Choices holds, for a OneOf, the gate under which it is each of its Args.
	Choices map[*Term][]Gate
}

// Transfer is an entry of the token's interface, or a function that an absent base calls on each transfer.
type Transfer struct {
	Entry            *Entry
	From, To, Amount *Term
	// Spender is set where somebody moves the tokens of another.
	Spender *Term
	// Checks lists every way in which it can revert. A gate says only what holds once it has not.
	Checks []Check
	// Questions lists its calls of contracts outside the project, those that change nothing included.
	Questions []Question
	// Payouts lists the ether that it sends with no message.
	Payouts []Question
}

// Check is a Test that must hold wherever its Gate does.
type Check struct {
	Gate Gate
	Test *Term
	Site analysis.Site
	// Implicit marks what arithmetic demands: no result below zero (Le) or beyond a word (Lt), and no
	// divisor of zero (Ne).
	Implicit bool
}

// Question is a call of another contract.
type Question struct {
	Name           string
	Target, Answer *Term
	Args           []*Term
	Gate           Gate
	Site           analysis.Site
	// Tried says that the transfer goes on if the call fails.
	Tried bool
	// Known says that the project has the code which it is taken to reach.
	Known bool
}

// Power is one thing that a privileged caller can do to holders' funds.
type Power struct {
	Kind report.PowerKind
	// Role is nil where the code leaves nobody a choice, or does not show who has it.
	Role *Role
	// Entry is how the power is used, and Site the line that makes it one.
	Entry       *Entry
	Site        analysis.Site
	Description string
	Bounded     bool
	// Backdoor is set if the power is concealed or is a trap, and Doubtful if honest code has its like.
	Backdoor Backdoor
	Doubtful bool
	// OutlivesRenouncing says that Role keeps the power when the ownership is renounced.
	OutlivesRenouncing bool
}

// Backdoor is a way of concealing a power.
type Backdoor uint8

// The backdoors. Each has a rule.
const (
	NoBackdoor Backdoor = iota
	SellTrap
	HiddenBalanceWrite
	SecondOwner
	ConfiscatoryFee
	AllowanceBypass
	OutsideControl
)
