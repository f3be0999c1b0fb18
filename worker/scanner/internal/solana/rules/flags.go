package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// This file gathers the flags and statuses that stop a program's instructions.

// flagID is a stored flag or status. With a mask it is one bit of that field, and without one all of it.
type flagID struct {
	storedField
	mask string
}

func (id flagID) String() string {
	if id.mask == "" {
		return id.Name + "." + id.path
	}
	return id.Name + "." + id.path + " & " + id.mask
}

// stop is a flag or a time that keeps one of the users' instructions from running.
type stop struct {
	ins *model.Instruction
	model.Check
}

// flagUse is what the instructions do with one flag.
type flagUse struct {
	flagID
	// stops has one test for each instruction that it can make fail.
	stops []stop
	// heeders holds all that look at it or set it.
	heeders map[*model.Instruction]bool
	// isSwitched says that an authority sets it, and isPublic that the course of business does.
	isSwitched, isPublic bool
	// raiser is an instruction of the users' that turns it on, and lowerer one that turns it off.
	raiser, lowerer *model.Instruction
}

func (p *flagUse) isHeededBy(ins *model.Instruction) bool {
	return p.heeders[ins] || len(ins.Checks) >= model.MaxVitalChecks
}

// flagsOf lists the flags that stop some instruction of the users', in the order in which they are met.
func flagsOf(pass *analysis.Pass, program *model.Program) (flags []*flagUse) {
	byField := map[storedField][]*flagUse{}
	useOf := func(id flagID) *flagUse {
		uses := byField[id.storedField]
		if known := first(uses, func(use *flagUse) bool { return use.mask == id.mask }); known != nil {
			return *known
		}
		use := &flagUse{flagID: id, heeders: map[*model.Instruction]bool{}}
		if len(uses) < model.MaxRecords {
			byField[id.storedField], flags = append(uses, use), append(flags, use)
		}
		return use
	}
	perInstruction(func(_ *analysis.Pass, ins *model.Instruction) {
		if isPrivileged(ins) {
			return
		}
		for _, check := range ins.Checks {
			if flag, mask := check.Test.Flag(); flag != nil && flag.Account.Existing() && canStop(check) {
				field := storedField{flag.Account.TypeID(), flag.Path()}
				useOf(flagID{field, mask}).addStop(stop{ins, check})
				useOf(flagID{field, ""}).addStop(stop{ins, check})
			}
		}
	})(pass, program)
	if len(flags) > 0 {
		perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
			if pass.Budget.Spend(4 * sizeOf(ins)) {
				noteTests(ins, byField)
				noteWrites(ins, byField)
			}
		})(pass, program)
	}
	return flags
}

// canStop reports whether a check is a demand, or one of the alternatives of a demand.
func canStop(check model.Check) bool {
	arm := check.Branch
	for ; arm != nil && arm.Clause; arm = arm.Parent {
		// Beside a test of who is calling, a flag lets others in.
		if slices.ContainsFunc(arm.Choice.Arms, func(b *model.Branch) bool { return b.Test.Identifies() }) {
			return false
		}
	}
	return check.Binds() && !arm.IsOptional() && !check.Repeats
}

func (p *flagUse) addStop(s stop) {
	if len(p.stops) == 0 || p.stops[len(p.stops)-1].ins != s.ins {
		model.Append(&p.stops, s)
	}
}

func noteTests(ins *model.Instruction, byField map[storedField][]*flagUse) {
	for _, check := range ins.Checks {
		_, mask := check.Test.Flag()
		check.Test.Each(func(v *model.Value) {
			if v.Kind != model.State || !v.Account.HoldsState() {
				return
			}
			for _, use := range byField[storedField{v.Account.TypeID(), v.Path()}] {
				use.heeders[ins] = use.heeders[ins] || use.covers(mask)
			}
		})
	}
}

func noteWrites(ins *model.Instruction, byField map[storedField][]*flagUse) {
	isSwitch := ins.Restricted() && ins.Payments == 0
	for _, account := range ins.Accounts {
		for _, write := range account.Writes {
			for _, use := range byField[storedField{account.TypeID(), write.Path()}] {
				if account.Existing() && use.covers(write.Value.MaskName()) {
					use.heeders[ins] = true
					use.isSwitched, use.isPublic = use.isSwitched || isSwitch, use.isPublic || !isSwitch
					use.noteDirection(ins, write)
				}
			}
		}
	}
}

// covers reports whether code that goes by a mask, or by none, has to do with this flag.
func (p *flagUse) covers(mask string) bool { return mask == "" || p.mask == "" || mask == p.mask }

func (p *flagUse) noteDirection(ins *model.Instruction, write model.Write) {
	switch {
	case isPrivileged(ins):
	case raisesFlag(write), write.Op == "|" && write.Value.MaskName() == p.mask:
		p.raiser = ins
	case write.Value.Name == "false", write.Op == "&" && write.Value.MaskName() == p.mask:
		p.lowerer = ins
	}
}
