package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findStewardPowers covers a Solana treasury, such as a multisig's. Anybody can send funds to its address, so no
// deposit is in sight. Whoever names those who may spend from it can take them.
func (u *unit) findStewardPowers() {
	for _, spending := range u.acts {
		isFromTreasury := spending.Kind == facts.Pays && isOutgoing(spending) && purseOf(spending).Is(facts.Hash)
		if !isFromTreasury || !spending.Value.Is(facts.Input) || !u.budget.Spend(len(u.acts)/8) {
			continue
		}
		for _, spender := range spending.roles {
			if spender.Place != nil {
				u.judgeStewards(spender, spending)
			}
		}
	}
}

func (u *unit) judgeStewards(spender *facts.Role, spending *act) {
	for _, naming := range u.writers[spender.Place] {
		if naming.privileged() && naming.Value.From(facts.Input) && !slices.Contains(naming.roles, spender) {
			const format = "choose, with %s, who may spend the funds that the program keeps through %s."
			u.grant(use(report.Withdraw, naming, format, naming.Entry.Name, spending.Entry.Name), naming.roles...)
		}
	}
}
