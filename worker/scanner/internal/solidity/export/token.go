package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// beginToken marks the unit in progress as a token if it has or inherits the interface of ERC-20, ERC-721 or ERC-1155.
func (x *exporter) beginToken(unit *flow.Unit) {
	isTransferable := unit.Entry("transfer", 2) != nil && (unit.Declares("balanceOf") || len(unit.AbsentBases) > 0)
	isCounted := unit.Declares("balanceOf") && unit.Declares("totalSupply")
	isFungible := slices.ContainsFunc(unit.AbsentBases, known.IsTokenBase)
	isCollectible := !isFungible && isCollection(unit)
	hasCode := len(unit.Entries)+len(unit.Hooks)+len(unit.AbsentBases) > 0
	if (isTransferable || isCounted || isFungible || isCollectible) && hasCode && !x.isInnerLedger(unit) {
		x.unit.Token = &facts.Token{Collectible: isCollectible, Choices: map[*facts.Term][]facts.Gate{}}
	}
}

func isCollection(unit *flow.Unit) bool {
	return unit.Declares("ownerOf") && !unit.Declares("allowance") || unit.Entry("safeBatchTransferFrom", 5) != nil ||
		slices.ContainsFunc(unit.AbsentBases, known.IsERC721Base)
}

// isInnerLedger recognises books in a token's form, such as those that track dividends. Nobody can buy or sell them.
func (x *exporter) isInnerLedger(unit *flow.Unit) bool {
	if slices.ContainsFunc(slices.Concat(unit.Entries, unit.Hooks), refusesTransfers) {
		return x.isCreatedByAnother(unit) || x.isCalledByAnother(unit)
	}
	hasNoTransfer := len(unit.AbsentBases) == 0 && !unit.Declares("transfer") && !isCollection(unit)
	return hasNoTransfer && x.isCreatedByAnother(unit)
}

func refusesTransfers(trace *flow.Trace) bool {
	name := trace.Function.Name
	return trace.Reverts && (name == "transfer" && takes(trace, 1) || name == "_transfer" && takes(trace, 2))
}

func (x *exporter) isCreatedByAnother(unit *flow.Unit) bool {
	creates := func(e *flow.Event) bool {
		return e.Kind == flow.Calls && e.Call.Kind == sema.CreateCall && e.Call.Name == unit.Name
	}
	return slices.ContainsFunc(x.model.Units, func(other *flow.Unit) bool {
		return x.scan.Budget.Spend(1) && (other.FindInConstruction(creates) != nil || other.Find(creates) != nil)
	})
}

// isCalledByAnother reports whether another contract of the project calls the unit by its own type.
func (x *exporter) isCalledByAnother(unit *flow.Unit) bool {
	reaches := func(call *sema.Call) bool {
		return call.Kind == sema.ExternalCall && call.Target != nil && call.Target.Contract == unit.Contract
	}
	return slices.ContainsFunc(x.model.Functions, func(fn *sema.Function) bool {
		return x.scan.Budget.Spend(1) && fn.Contract != unit.Contract && slices.ContainsFunc(fn.Calls, reaches)
	})
}

// addToToken gives an entry its part in the token's interface, if it has one.
func (x *exporter) addToToken(entry *facts.Entry, trace *flow.Trace) {
	token := x.unit.Token
	if token == nil {
		return
	}
	caller, in := globals["msg.sender"], entry.Inputs
	describe := func(transfer facts.Transfer) *facts.Transfer {
		transfer.Entry = entry
		x.addObstacles(&transfer, trace)
		return &transfer
	}
	switch name := entry.Name; {
	case name == "transfer" && takes(trace, 1):
		token.Transfers = append(token.Transfers, describe(facts.Transfer{From: caller, To: in[0], Amount: in[1]}))
	case name == "transferFrom" && takes(trace, 2):
		transfer := describe(facts.Transfer{From: in[0], To: in[1], Amount: in[2], Spender: caller})
		token.Transfers = append(token.Transfers, transfer)
	case token.Collectible && entry.Signature == "safeTransferFrom(address,address,uint256,uint256,bytes)":
		transfer := describe(facts.Transfer{From: in[0], To: in[1], Amount: in[3], Spender: caller})
		token.Transfers = append(token.Transfers, transfer)
	case trace.Unit == nil && known.IsTransferHook(name) && takes(trace, 2):
		token.Transfers = append(token.Transfers, describe(facts.Transfer{From: in[0], To: in[1], Amount: in[2]}))
	case token.Collectible && entry.Signature != "balanceOf(address)" && entry.Signature != "totalSupply()":
		// An approval is of one item, and is no allowance.
	case name == "approve" && takes(trace, 1):
		token.Approvals = append(token.Approvals, describe(facts.Transfer{From: caller, Spender: in[0], Amount: in[1]}))
	case name == "_approve" && takes(trace, 2):
		token.Approvals = append(token.Approvals, describe(facts.Transfer{From: in[0], Spender: in[1], Amount: in[2]}))
	case name == "_spendAllowance" && takes(trace, 2):
		token.Spendings = append(token.Spendings, describe(facts.Transfer{From: in[0], Spender: in[1], Amount: in[2]}))
	case entry.Signature == "balanceOf(address)":
		token.BalanceOf = describe(facts.Transfer{From: in[0]})
		x.addReturnChoices(entry, trace)
	case entry.Signature == "totalSupply()":
		token.Supply = entry.Result
	}
	x.addChoices()
}

// takes reports whether a function's parameters are so many accounts and then an amount.
func takes(trace *flow.Trace, accounts int) bool {
	params := trace.Parameters
	isNoAccount := func(v *flow.Value) bool { return !v.Type.IsAccount() }
	return len(params) == accounts+1 && params[accounts].Type.IsInteger() &&
		!slices.ContainsFunc(params[:accounts], isNoAccount)
}

// addGetters stands public variables in for the functions that the compiler writes for them.
func (x *exporter) addGetters(unit *flow.Unit) {
	token := x.unit.Token
	if token == nil {
		return
	}
	if balances := publicVariable(unit, "balanceOf"); token.BalanceOf == nil && balances != nil && !token.Collectible {
		holder := x.node(facts.Input, "holder")
		getter := &facts.Entry{Unit: x.unit, Name: "balanceOf", Site: x.unit.Site, Result: x.load(balances, holder)}
		token.BalanceOf = &facts.Transfer{Entry: getter, From: holder}
	}
	if supply := publicVariable(unit, "totalSupply"); token.Supply == nil && supply != nil {
		token.Supply = x.load(supply)
	}
}

func publicVariable(unit *flow.Unit, name string) *sema.Variable {
	for _, base := range unit.Linear {
		for _, v := range base.Variables {
			if v.Name == name && v.Decl.Visibility == ast.Public {
				return v
			}
		}
	}
	return nil
}

func (x *exporter) load(variable *sema.Variable, keys ...*facts.Term) *facts.Term {
	if variable.Kind == sema.ConstantVariable {
		constant := x.node(facts.Const, "")
		constant.Number = variable.File.Constant(variable.Decl.Value)
		return constant
	}
	load := x.node(facts.Load, "", keys...)
	load.Place = x.place(flow.PlaceOf(variable))
	return load
}
