// Nothing here issues, uses or takes back these things, so their names are all the evidence that there is.
module demo::names;

public struct Ticket has copy {} // want critical `Ticket`
public struct Coupon has copy, drop { percent: u8 } // want low `Coupon`
public struct MintCap has copy, store {} // want medium `MintCap`

public fun announce(_: &MintCap) {}
