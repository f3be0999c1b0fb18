module lend::margin;

public struct Registry has key { id: UID, known: VecSet<ID> }
public struct Market has key { id: UID, price: u64 }
public struct Account has key { id: UID, market: ID, a: u64 }
public struct Order has store, drop { trader: address, size: u64 }
public struct Book has key { id: UID, orders: Table<u64, Order> }
public struct Trader has key { id: UID, name: address }

public fun one(account: &mut Account, market: &Market) { assert!(account.market == object::id(market)); account.a = 1 }

public fun two(account: &mut Account, market: &Market) { assert!(account.market == object::id(market)); account.a = 2 }

public fun six(account: &mut Account, market: &Market) { assert!(account.market == object::id(market)); account.a = 6 }

public fun mark(account: &mut Account, market: &Market, registry: &Registry) { // want `as 3 other functions do`
    assert!(registry.known.contains(&object::id(market)) && registry.known.contains(&object::id(account)));
    account.a = market.price
}

public fun cancel(book: &mut Book, trader: &Trader, number: u64) {
    assert!(book.orders.remove(number).trader == trader.name);
}

public fun resize(book: &mut Book, trader: &mut Trader, number: u64, size: u64) {
    book.orders[number].size = size; // want `never compares Book.orders.trader`
}
