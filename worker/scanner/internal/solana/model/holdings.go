package model

import "slices"

// This file learns what the numbers in a record stand for: funds, or another record.

// ParentID is a Field that holds what tells a Holder from others of its type.
type ParentID struct {
	Precedent
	Field string
}

// Holding is a field that stands for funds.
type Holding struct {
	Precedent
	Field string
	// IsDebt says that it rises when the program pays out.
	IsDebt bool
}

func (s *Schema) learnHoldings(ins *Instruction, account *Account) {
	record := s.record(account)
	isGoverned := slices.ContainsFunc(ins.Signers, account.Names)
	if ins.Acts && account.Existing() && !isGoverned {
		record.TakenByUsers, record.TakenInTrades = true, record.TakenInTrades || ins.Payments > 0
	}
	record.HandedOn = record.HandedOn || account.Ever(ContentsVetted)
	isOutOfSight := account.Ever(ContentsVetted) && (account.Mutable || account.Wrapper == Raw)
	record.hidden = record.hidden || isOutOfSight || len(account.Writes) == MaxRecords
	for _, write := range account.Writes {
		record.hidden = record.hidden || write.Field == "" && write.Op != "resize"
		isLowered := write.Op == "-" || write.Op == "=" && !account.MayBeNew()
		if isLowered && !slices.Contains(record.Lowered, write.Field) {
			Append(&record.Lowered, write.Field)
		}
		if write.Op == "-" && !slices.Contains(record.Subtracted, write.Field) {
			Append(&record.Subtracted, write.Field)
		}
		here := Precedent{Point: write.Point, Instruction: ins, Account: account}
		record.learnFunds(here, write)
		record.learnParent(here, write)
	}
}

func (t *StoredType) learnFunds(here Precedent, write Write) {
	calls := here.Instruction.CPIs
	calls = calls[:min(len(calls), MaxRecords)]
	isThatSum := func(c *CPI) bool {
		isLent := c.PaysOut() && !here.Instruction.TakesPayment && write.Lends(c.Amount)
		return isLent || c.Moves() && c.Amount != nil && c.Amount.Same(write.Value)
	}
	at := slices.IndexFunc(calls, isThatSum)
	if at < 0 {
		return
	}
	if !slices.Contains(t.Amounts, write.Field) {
		Append(&t.Amounts, write.Field)
	}
	isKnown := func(h Holding) bool { return h.Field == write.Field }
	isDebt := calls[at].PaysOut()
	if write.Op == "+" && (write.Holder == nil || isDebt) && !slices.ContainsFunc(t.Holdings, isKnown) {
		Append(&t.Holdings, Holding{here, write.Field, isDebt})
	}
}

// Lends reports whether the write adds a sum that is paid out, perhaps with a fee on top.
func (w Write) Lends(paid *Value) bool {
	sum := w.Value
	if sum.Name == "+" && len(sum.Parts) == 2 && paid.Kind == Argument {
		sum = sum.Parts[0]
	}
	return w.Op == "+" && sum.Same(paid)
}

// learnParent knows another account's number by its being among the seeds of either.
func (t *StoredType) learnParent(here Precedent, write Write) {
	id := write.Value
	if write.Op != "=" || id.Kind != State || id.Name == "" || id.Account == here.Account || !here.Account.MayBeNew() {
		return
	}
	isID := func(seed *Value) bool { return seed.Any(id.Same) }
	isSeed := slices.ContainsFunc(here.Account.Seeds, isID) || slices.ContainsFunc(id.Account.Seeds, isID)
	// A counter numbers the new account itself.
	isCounter := id.Account.AnyWrite(func(w Write) bool { return w.Field == id.Name })
	if isSeed && !isCounter && id.Account.HoldsState() {
		here.Holder = id.Account
		Append(&t.Parents, ParentID{here, write.Field})
	}
}
