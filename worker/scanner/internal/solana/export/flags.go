package export

import (
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// One bit of a stored mask is exported as a flag of its own, such as Pool.status.SWAPS_OFF, so that
// a pause reads the same however it is stored.

func (e *exporter) flag(account *model.Account, fieldPath, mask string) *facts.Place {
	return e.place(account, fieldPath+"."+mask, "bool")
}

// flagTest converts `field & MASK` compared with 0 or with the mask. It returns nil for any other value.
func (e *exporter) flagTest(test *model.Value) *facts.Term {
	if test.Kind != model.Condition || test.Name != "==" && test.Name != "!=" && test.Name != ">" {
		return nil
	}
	masked, wanted := test.Parts[0], test.Parts[1]
	if masked.Name != "&" || len(masked.Parts) != 2 || masked.Parts[0].Kind != model.State {
		return nil
	}
	field, mask := masked.Parts[0], masked.Parts[1].MaskName()
	if mask == "" || !wanted.IsZero() && wanted.MaskName() != mask {
		return nil
	}
	isSet := e.loadOf(field.Account, e.flag(field.Account, field.Path(), mask))
	if wanted.IsZero() == (test.Name == "==") {
		return negate(isSet)
	}
	return isSet
}

// flagWrite converts `field |= MASK` and `field &= !MASK`. It returns nil for any other write.
func (e *exporter) flagWrite(account *model.Account, write model.Write) *facts.Effect {
	raises, lowers := write.Op == "|", write.Op == "&" && write.Value.Name == "!"
	if !raises && !lowers || write.Field == "" || write.Value.MaskName() == "" {
		return nil
	}
	return &facts.Effect{
		Kind: facts.Sets, Place: e.flag(account, write.Path(), write.Value.MaskName()),
		Keys:  []*facts.Term{e.account(account)},
		Value: constant(&model.Value{Name: strconv.FormatBool(raises)}),
	}
}
