package scanner_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner"
)

func TestTheCompilerThatBuiltTheCodeDecidesOverflows(t *testing.T) {
	const coin = "contract Coin { mapping(address => uint) public held; " +
		"function pay(address to, uint n) external { held[msg.sender] -= n; held[to] += n; } }\n"
	const parted = "// assay:flattened v1\n// assay:contract \"\"\n// assay:file \"a.sol\" lines=1\npragma solidity 0.7.6;\n" +
		"%s// assay:file \"b.sol\" lines=1\n" + coin
	for _, c := range []struct {
		text, compiler string
		overflows      bool
	}{
		{coin, "v0.7.6+commit.7338295f", true},
		{coin, "v0.8.20+commit.a1b79de6", false},
		{"pragma solidity >=0.6.0;" + coin, "0.8.20", false},
		{"pragma solidity ^0.7.0;" + coin, "0.8.20", true},
		{fmt.Sprintf(parted, ""), "", true},
		{fmt.Sprintf(parted, "// assay:compiler \"0.8.20\"\n"), "", true},
	} {
		project, err := source.Open("Coin.sol", []byte(c.text))
		if err != nil {
			t.Fatal(err)
		}
		if c.compiler != "" {
			project.BuiltWith(c.compiler)
		}
		result, err := scanner.Scan(t.Context(), project, scanner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		isOverflow := func(f report.Finding) bool { return f.Rule == "integer-overflow" }
		if got := slices.ContainsFunc(result.Report.Vulnerabilities, isOverflow); got != c.overflows {
			t.Errorf("built with %q, overflow is %v in:\n%s", c.compiler, got, c.text)
		}
	}
}

func TestWhatADeclarationCreatesIsPartOfTheDeployedCode(t *testing.T) {
	const text = "contract Purse { function end() external { selfdestruct(payable(msg.sender)); } }\n" +
		"contract Mock { function end() external { selfdestruct(payable(msg.sender)); } }\n" +
		"contract Coin { Purse public purse = new Purse(); }\n"
	project := source.Single(source.File{Path: "Coin.sol", Language: source.Solidity, Text: text, Deployed: []string{"Coin"}})
	result, err := scanner.Scan(t.Context(), project, scanner.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var lines []int
	for _, finding := range result.Report.Vulnerabilities {
		if finding.Severity.Rank() >= report.High.Rank() {
			lines = append(lines, finding.Line)
		}
	}
	if !slices.Equal(lines, []int{1}) {
		t.Errorf("the grave findings are on lines %v, want only Purse's", lines)
	}
}

func TestAnUnknownAbsentBaseMayHidePowers(t *testing.T) {
	for bases, want := range map[string]bool{
		"ERC20, Ownable, IPool": false, "ERC20, Levy": true, "ERC20PresetMinterPauserUpgradeable": true,
	} {
		project, err := source.Open("Coin.sol", []byte("contract Coin is "+bases+" { uint n; }"))
		if err != nil {
			t.Fatal(err)
		}
		result, err := scanner.Scan(t.Context(), project, scanner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Report.MayHidePowers(); got != want {
			t.Errorf("with the bases %s, powers may be hidden: %v, want %v", bases, got, want)
		}
	}
}
