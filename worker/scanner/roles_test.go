package scanner_test

import (
	"slices"
	"testing"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner"
)

func TestNoRoleIsNamedAfterPartOfADigest(t *testing.T) {
	for _, digest := range []string{`d = keccak256(abi.encodePacked("\x19\x01", n));`, "assembly { d := keccak256(0, 32) }"} {
		text := "contract Book { mapping(bytes32 => address) maker; uint n; function fill(uint8 v, bytes32 r, bytes32 s) external { " +
			"bytes32 d; " + digest + " require(ecrecover(d, v, r, s) == maker[d]); n++; } }"
		result, err := scanner.Scan(t.Context(), source.Single(source.File{Path: "a.sol", Language: source.Solidity, Text: text}), scanner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if roles := result.Report.Access.Entries[0].Roles; !slices.Equal(roles, []string{"maker"}) {
			t.Errorf("with %s the roles are %q", digest, roles)
		}
	}
}
