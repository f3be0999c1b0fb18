// Nothing here issues, uses or takes back these things, so their names are all the evidence that there is.
module demo::names;

public struct HotPotato has drop { item: ID } // want `HotPotato`
public struct BorrowReceipt has drop { due: u64 } // want `discard it`
