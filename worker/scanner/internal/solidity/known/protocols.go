package known

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/words"
)

// Hook is a function that a protocol calls on its users.
type Hook struct {
	// Caller says in a few words who is meant to call it.
	Caller string
	// Initiator is the position, from 1, of the parameter that says who started a loan, or 0.
	Initiator int
	// OnReceipt marks the hooks by which any token announces a transfer.
	OnReceipt bool
}

// Callback recognises the callbacks of flash loans, swaps, bridges, oracles and tokens.
func Callback(name string) (Hook, bool) {
	switch name {
	case "onFlashLoan":
		return Hook{Caller: "the lender", Initiator: 1}, true
	case "executeOperation":
		return Hook{Caller: "the lending pool", Initiator: 4}, true
	case "uniswapV2Call", "pancakeCall":
		return Hook{Caller: "the pair", Initiator: 1}, true
	case "receiveFlashLoan", "onMorphoFlashLoan", "callFunction", "DVMFlashLoanCall", "DPPFlashLoanCall":
		return Hook{Caller: "the lender"}, true
	case "beforeSwap", "afterSwap", "beforeAddLiquidity", "afterAddLiquidity", "beforeRemoveLiquidity",
		"afterRemoveLiquidity",
		"beforeInitialize", "afterInitialize", "beforeDonate", "afterDonate", "unlockCallback", "lockAcquired":
		return Hook{Caller: "the pool manager"}, true
	case "lzReceive", "lzCompose", "ccipReceive", "sgReceive", "xReceive", "receiveWormholeMessages",
		"handleV3AcrossMessage", "onMessageReceived", "anyExecute":
		return Hook{Caller: "the bridge"}, true
	case "rawFulfillRandomWords", "fulfillRandomWords", "fulfillRandomness", "__callback":
		return Hook{Caller: "the oracle"}, true
	case "onERC721Received", "onERC1155Received", "onERC1155BatchReceived", "tokensReceived", "onTokenTransfer",
		"onTransferReceived", "tokenFallback":
		return Hook{Caller: "a token that it accepts", OnReceipt: true}, true
	}
	for _, suffix := range [...]string{"SwapCallback", "MintCallback", "FlashCallback"} {
		if strings.HasSuffix(name, suffix) {
			return Hook{Caller: "the pool"}, true
		}
	}
	return Hook{}, false
}

// ProbesPoolLock reports whether a call is one of those used to trip a Curve or Balancer pool's lock.
func ProbesPoolLock(name string) bool {
	switch name {
	case "ensureNotInVaultContext", "manageUserBalance", "claim_admin_fees", "withdraw_admin_fees", "remove_liquidity":
		return true
	}
	return StartsWith(name, "check", "ensure", "require") && Mentions(name, "reentr*")
}

// IsValidatedByEntryPoint reports whether ERC-4337's entry point keeps the nonce for a function.
func IsValidatedByEntryPoint(name string) bool {
	return name == "validateUserOp" || name == "validatePaymasterUserOp"
}

// IsStandardBase reports whether an absent base is known to disable no initializers and to write none of
// its heir's variables.
func IsStandardBase(name string) bool {
	plain := strings.TrimSuffix(name, "Upgradeable")
	isExtension := plain == "UUPS" || strings.HasPrefix(plain, "ERC") || strings.HasPrefix(plain, "AccessControl")
	isLibrarys := name != plain || standardExtensions[name]
	return name == "Initializable" || IsInertBase(plain) || isExtension && isLibrarys
}

// HoldsNoPower reports whether an absent base is known to give nobody a power by itself. A preset has minters.
func HoldsNoPower(name string) bool {
	return IsStandardBase(name) && !Mentions(name, "preset", "mintable")
}

// NamesPoolTotal reports whether a variable is named as a pool's supply or as what backs it.
func NamesPoolTotal(name string) bool {
	return Mentions(name, "supply", "shares", "assets", "reserve", "liquidity") ||
		StartsWith(name, "total") && Mentions(name, "eth", "stake*", "deposit*", "balance", "token")
}

// MessageOrigin returns the position, from 1, of the parameter that says who sent a bridged message, or 0.
func MessageOrigin(name string) int {
	switch name {
	case "lzCompose", "ccipReceive", "_ccipReceive":
		return 1
	case "lzReceive":
		return 2
	case "receiveWormholeMessages":
		return 3
	case "xReceive":
		return 4
	}
	return 0
}

// IsOpenStandard reports whether a type is one through which anybody's contract is called, so that
// the project's own implementation of it says nothing about the one at hand.
func IsOpenStandard(name string) bool {
	bare := strings.TrimSuffix(strings.TrimPrefix(name, "I"), "Interface")
	for _, prefix := range [...]string{"ERC", "EIP", "BEP", "WETH", "Aggregator", "Uniswap"} {
		if strings.HasPrefix(bare, prefix) {
			return true
		}
	}
	return bare == "Token" || bare == "StandardToken" || bare == "BasicToken"
}

// ChecksSignedOrder recognises the function of Permit2 that reverts unless the payer has signed a given order.
func ChecksSignedOrder(name string) bool { return name == "permitWitnessTransferFrom" }

// ReadsCloneArgument recognises the getters of a clone's immutable arguments.
func ReadsCloneArgument(name string) bool { return strings.HasPrefix(name, "_getArg") }

var standardExtensions = words.Of(`ERC4626 ERC20Votes ERC20Capped ERC20Pausable ERC721Burnable ERC721Pausable
	ERC721Holder ERC721Royalty ERC1155Burnable ERC1155Holder ERC1155Supply ERC2981`)
