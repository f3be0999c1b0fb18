module mint::press;

struct Press has key { right: MintRef }

// The coins go to the address, and the right stays.
public entry fun strike(to: address, n: u64) { primary_fungible_store::mint(&borrow_global<Press>(@mint).right, to, n) }

public fun lend(): &MintRef { &borrow_global<Press>(@mint).right } // want `the stored MintRef`
