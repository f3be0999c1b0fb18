package solidity

import (
	"strconv"
	"strings"
)

// shape generates source that stresses the analysis in one way: a piece is repeated between a
// head and a tail. In the piece, # is its number, @< the one before and @> the one after.
type shape struct{ name, head, piece, tail string }

const (
	ledger   = "contract C { mapping(address => uint) credit; address owner; uint total; address[] all; IERC20 token;\n"
	function = ledger + "function f(uint x, address to, bytes32 h) external payable { uint y = x;\n"
	payout   = `(bool ok#, ) = msg.sender.call{value: credit[msg.sender]}(""); require(ok#); credit[msg.sender] = 0;`
)

var shapes = []shape{
	{"functions", ledger + "modifier onlyOwner() { require(msg.sender == owner); _; }\n", `
function take#(uint amount) external { require(credit[msg.sender] >= amount, "too much"); credit[msg.sender] -= amount; payable(msg.sender).transfer(amount); }
function set#(uint next) external onlyOwner { total = next; }
`, "}"},
	{"vulnerable functions", ledger, "function take#() external { " + payout + " }\n", "}"},
	{"contracts", "", "contract C# { address owner; uint n; function f(uint x) external { require(msg.sender == owner); n += x; } }\n", ""},
	{"branches", function, "uint v# = x + #; if (v# > total) { y = y + v#; credit[to] += y; } else if (y == #) return;\n", "}}"},
	{"calls", function, payout + " token.transferFrom(to, msg.sender, x / # * y);\n", "}}"},
	{"checks", function, "require(x != # && ecrecover(keccak256(abi.encode(h, #)), 27, h, h) != to); total = uint128(x * block.timestamp % 7);\n", "}}"},
	{"loops", function, "all.push(to); for (uint i; i < all.length; i++) { y += i; if (y > #) break; payable(all[i]).transfer(y); }\n", "}}"},
	{"mints", ledger + "uint public totalSupply; function balanceOf(address a) public view returns (uint) { return credit[a]; }\n" +
		"function f(uint x) external { require(msg.sender == owner); credit[owner] -= x;\n", "credit[address(#)] += x;\n", "}}"},
	{"dense statements", function, "total=x+y;", "}}"},
	{"doubling values", function + "bool b = to == owner;", "y = y * y + y; b = b && b || !b; require(b); total = y;\n", "}}"},
	{"inheritance", "contract C0 { uint n; function f() public virtual {} }\n",
		"contract C# is C@< { uint v#; function f() public override { super.f(); v# = n; } function g#() external { n = v#; } }\n", ""},
	{"multiple inheritance", "contract C0 {} contract D0 {}\n",
		"contract C# is C@<, D@< { function f#() external {} } contract D# is C@<, D@< { uint v; }\n", ""},
	{"shared base", shape{"", ledger, "function f#(uint x) external { total += x; }\n", "}\n"}.source(10_000), "contract D# is C {}\n", ""},
	{"call chain", ledger, "function f#(uint x) public { total += x; f@>(x + 1); }\n", "}"},
	{"recursion", ledger + "function f0(uint x) public {}\n", "function f#(uint x) public { total += x; f@<(x); f@>(x); f1(x); f#(x); f@<(x); }\n", "}"},
	{"modifiers", ledger + "modifier twice() { _; _; } function f() external ", "twice ", "{ total++; } }"},
	{"constants", "uint constant K0 = 1;\n", "uint constant K# = K@< + K@< + K@>; function f#() pure returns (uint) { return K#; }\n", ""},
	{"overloads", ledger, "struct S# { uint a; } function f(S# memory s) public { f(s); total = s.a; }\n", "}"},
	{"assembly", function + "assembly { switch x\n", "case # { y := add(y, sload(#)) mstore(0, y) sstore(keccak256(0, 32), y) }\n", "}}}"},
}

// source returns at least size bytes of the shape.
func (s shape) source(size int) string {
	var text strings.Builder
	text.WriteString("pragma solidity ^0.8.0;\n" + s.head)
	for i := 1; text.Len() < size; i++ {
		text.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "@<", strconv.Itoa(i-1), "@>", strconv.Itoa(i+1)).Replace(s.piece))
	}
	return text.String() + s.tail
}
