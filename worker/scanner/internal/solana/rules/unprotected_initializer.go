package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var unprotectedInitializer = &rule{
	ID: "unprotected-initializer", Type: "access-control", CWE: 665,
	Severity: report.Medium, Confidence: report.HighConfidence,
	Check: perAccount(checkFirstCaller),
}

func checkFirstCaller(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	if !account.MayBeNew() || account.Seeds == nil || ins.Restricted() {
		return
	}
	write := appointment(ins, account)
	if write == nil || write.Value.Kind == model.Key && write.Value.Account.Pinned(write.Point) {
		checkGovernedType(pass, ins, account)
		return
	}
	hit := reportRace(pass, ins, account, *write)
	if hit == nil {
		checkGovernedType(pass, ins, account)
		return
	}
	declared(hit, account).Confidence = byName(write.Field)
	if !ins.Exposed {
		hit.Confidence = report.MediumConfidence
	}
}

// reportRace returns nil where the seeds give each user or mint an account of its own, so that there is no race to win.
func reportRace(pass *analysis.Pass, ins *model.Instruction, account *model.Account, write model.Write) *analysis.Hit {
	if account.Seeds.Constant() {
		return pass.Reportf(write.Site, "Anyone can call `%s` first: it creates the program's only `%s` and lets the "+
			"caller choose its `%s`.", ins.Name, nameOf(account), write.Field)
	}
	seed := unsignedSeed(ins, account, write)
	if seed == nil {
		seed, write = unsignedHolder(ins, account)
	}
	if seed == nil || onlyGetsRentBack(ins.Schema.Of(account).Key(write.Path())) {
		return nil
	}
	hit := pass.Reportf(seed.Point.Site, "`%s` derives the new `%s` from `%s`, which need not sign, so a stranger can "+
		"create that address first and choose its `%s`.", ins.Name, nameOf(account), nameOf(seed), write.Field)
	return hit.Relate(write.Site, "the caller's choice is stored here")
}

// onlyGetsRentBack reports whether all that a stored address is ever asked for is to be the heir of its account.
func onlyGetsRentBack(key *model.StoredKey) bool {
	hasOtherUse := func(p model.Precedent) bool { return p.Holder.Heir != p.Account }
	isUnsigned := func(p model.Precedent) bool { return !p.Account.Signs() }
	return key != nil && slices.ContainsFunc(key.Compared, isUnsigned) &&
		!slices.ContainsFunc(key.Compared, hasOtherUse)
}

// unsignedSeed finds the bare address that alone tells a new account from others, and that gains no hold on it.
func unsignedSeed(ins *model.Instruction, account *model.Account, appointed model.Write) (found *model.Account) {
	for _, seed := range account.Seeds {
		switch {
		case seed.Kind == model.Const || seed.IsBump():
		case seed.Kind != model.Key || !seed.Account.Bare() || seed.Account.Signs() || len(seed.Account.Links) > 0:
			return nil
		case hasPart(ins, seed.Account) || seed.Account == appointed.Value.Account:
			return nil
		default:
			found = seed.Account
		}
	}
	return found
}

// unsignedHolder finds a wallet in whose name the account is opened without its signature, and the write
// that gives somebody else a hold on it too.
func unsignedHolder(ins *model.Instruction, account *model.Account) (holder *model.Account, second model.Write) {
	if account.SeededBySigner() {
		return nil, second
	}
	for _, w := range account.Writes {
		key := ins.Schema.Of(account).Key(w.Path())
		switch {
		case key == nil || key.Authority == nil || !appoints(account, w):
		case w.Value.Kind == model.Key && account.Seeds.HasKey(w.Value.Account):
			holder = w.Value.Account
		default:
			second = w
		}
	}
	if second.Value == nil {
		return nil, second
	}
	return holder, second
}

// checkGovernedType finds a kind of account that only a fixed authority may change, and that anybody may create.
func checkGovernedType(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	known := ins.Schema.Of(account)
	if known.ChangedByOthers || account.SeededBySigner() || !ins.Exposed || ins.TakesPayment {
		return
	}
	chosen := first(account.Writes, func(w model.Write) bool {
		return ins.IsChoice(w.Value) && slices.Contains(known.Settings, w.Field)
	})
	switch {
	case chosen != nil:
		hit := pass.Reportf(chosen.Site, "Anyone can create a `%s` with `%s` and choose its `%s`, which afterwards "+
			"only "+
			"the program's authority may change.", account.Type, ins.Name, chosen.Field)
		hit.Relate(known.Governed.Site, "`"+known.Governed.Instruction.Name+"` is kept for that authority")
		declared(hit, account).Confidence = report.MediumConfidence
	case known.Revoked != nil && len(known.Created) == 1:
		hit := pass.Reportf(account.Point.Site, "Anyone can create a `%s` with `%s`, though only the program's "+
			"authority "+
			"may close one. If it stands for a permission, anyone can grant that.", account.Type, ins.Name)
		hit.Relate(known.Revoked.Site, "it is closed here").Confidence = report.LowConfidence
	}
}
