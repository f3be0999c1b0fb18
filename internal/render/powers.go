package render

import (
	"fmt"
	"io"

	"github.com/fatih/color"

	"github.com/assay/assay/shared/report"
)

// A terminal lists this many powers of each kind; the other formats list all.
const listedPowers = 3

var ownerRiskColor = map[report.OwnerRisk]color.Attribute{
	report.NoOwnerRisk: color.FgGreen, report.LimitedOwnerRisk: color.FgYellow, report.HighOwnerRisk: color.FgRed,
}

func ownerRisk(r *report.Report) string { return Plain(r.OwnerRisk.Wording(r.MayHidePowers())) }

// byHeadline splits ranked powers into runs that mean the same to a buyer.
func byHeadline(powers []report.Power) [][]report.Power {
	var groups [][]report.Power
	for i, power := range powers {
		if i == 0 || power.Headline() != powers[i-1].Headline() {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], power)
	}
	return groups
}

func powerDetail(power report.Power) string {
	if power.OutlivesRenouncing && power.Kind != report.Reclaim {
		return power.Description + " Renouncing the ownership does not end this."
	}
	return power.Description
}

func (t terminal) powers(r *report.Report) {
	for _, group := range byHeadline(r.Powers) {
		tint := color.FgRed
		if group[0].Bounded {
			tint = color.FgYellow
		}
		t.line(t.paint("POWER", color.Bold, tint), "  ", t.paint(group[0].Headline(), color.Bold))
		for _, power := range group[:min(len(group), listedPowers)] {
			use := Plain(power.Holder + " through " + power.Contract + "." + power.Function)
			t.line("  ", use, "  ", t.paint(place(power.File, power.Line), color.Faint))
			t.paragraph("    ", Plain(powerDetail(power)))
		}
		if more := len(group) - listedPowers; more > 0 {
			t.line(fmt.Sprintf("  and %d more, which --format json lists.", more))
		}
		t.line()
	}
	for _, holder := range r.Holders {
		t.paragraph("Now: ", Plain(holder.String()), color.FgCyan)
	}
	if len(r.Holders) > 0 {
		t.line()
	}
}

func markdownPowers(w io.Writer, r *report.Report) {
	if len(r.Powers) == 0 {
		return
	}
	fmt.Fprint(w, "## What the owner can do\n\n")
	for _, group := range byHeadline(r.Powers) {
		fmt.Fprintf(w, "**%s.**\n\n", group[0].Headline())
		for _, power := range group {
			fmt.Fprintf(w, "- %s through %s at %s: %s\n", codeSpan(power.Holder), codeSpan(power.Contract+"."+power.Function),
				codeSpan(place(power.File, power.Line)), prose(powerDetail(power)))
		}
		fmt.Fprintln(w)
	}
	sentence := func(holder report.Holder) string { return escape(holder.String()) }
	markdownList(w, "Who holds the roles now", r.Holders, sentence)
}
