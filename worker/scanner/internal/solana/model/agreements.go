package model

import "slices"

// Agreement is a test that the Field of a token account equals the address at Path in its Holder.
type Agreement struct {
	Precedent
	Field, Path string
}

func (s *Schema) learnAgreements(ins *Instruction, holder *Account) {
	record := s.record(holder)
	for _, link := range holder.Links {
		token, field := link.Other.Account, link.Other.Name
		isPair := link.Own.Kind == State && link.Other.Kind == State && token.IsToken()
		if !isPair || field != "owner" && field != "mint" || token.Name == "" || !link.Binds() {
			continue
		}
		isKnown := func(a Agreement) bool { return a.Account.Name == token.Name && a.Field == field }
		if !slices.ContainsFunc(record.Agreements, isKnown) {
			Append(&record.Agreements, Agreement{Precedent{link.Point, ins, token, holder}, field, link.Own.Path()})
		}
	}
}
