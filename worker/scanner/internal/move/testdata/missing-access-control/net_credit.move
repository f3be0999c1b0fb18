module sale::credits;

struct House has key { credits: Table<address, u64>, cut: u64 }

public fun credit(seller: address, price: u64) {
    let house = borrow_global_mut<House>(@sale);
    let owed = table::borrow_mut(&mut house.credits, seller);
    *owed = *owed + (price - price * house.cut / 100) // want `raise House.credits for nothing`
}
