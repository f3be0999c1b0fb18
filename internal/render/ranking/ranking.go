// Package ranking orders the items of batches by risk.
package ranking

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/render/spreadsheet"
	"github.com/assay/assay/shared/api"
	"github.com/assay/assay/shared/report"
)

// Sort puts the riskiest item first. At equal risk a partial analysis comes before a complete one,
// and then the greater owner risk. Items with no report have no rank, and follow in their own order.
func Sort(items []api.BatchItem) {
	weight := func(item api.BatchItem) int {
		switch {
		case item.Score == nil:
			return -1
		case item.Analysis != report.Complete:
			return 2*item.RiskScore + 1
		default:
			return 2 * item.RiskScore
		}
	}
	ownerWeight := func(item api.BatchItem) int { return slices.Index(ownerRiskOrder, ownerRisk(item)) }
	slices.SortStableFunc(items, func(a, b api.BatchItem) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(ownerWeight(b), ownerWeight(a)))
	})
}

var ownerRiskOrder = []string{"none", "limited", "unknown", "at least limited", "high"}

func ownerRisk(item api.BatchItem) string {
	if item.Score == nil {
		return ""
	}
	return item.OwnerRisk.Wording(item.MayHidePowers)
}

// WriteCSV sorts the items and writes them with a header row.
func WriteCSV(w io.Writer, items []api.BatchItem) error {
	Sort(items)
	rows := [][]string{{
		"rank", "name", "state", "contract", "grade", "owner_risk", "owner_verdict", "risk_score", "issues",
		"fund_risk_level", "analysis", "report_url", "error",
	}}
	for i, item := range items {
		rows = append(rows, row(i+1, item))
	}
	return spreadsheet.Write(w, rows)
}

// row links only to a report that exists.
func row(rank int, item api.BatchItem) []string {
	if item.Score == nil {
		return []string{"", item.Name, string(item.State), "", "", "", "", "", "", "", "", "", item.Error}
	}
	return []string{
		strconv.Itoa(rank), item.Name, string(item.State), item.Contract, item.Grade, ownerRisk(item), item.OwnerVerdict,
		strconv.Itoa(item.RiskScore), strconv.Itoa(item.Issues), item.FundRiskLevel, string(item.Analysis),
		item.ReportURL, "",
	}
}
