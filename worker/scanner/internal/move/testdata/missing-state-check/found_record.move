module swap::orders;

public struct Book has key { id: UID }
public struct Order has store { maker: address, taker: address, until: u64, done: bool, coins: Balance<SUI> }

fun init(book: Book) { transfer::share_object(book) }

fun order(book: &mut Book, key: u64): &mut Order {
    assert!(dynamic_field::exists_(&book.id, key));
    dynamic_field::borrow_mut(&mut book.id, key)
}

fun give_back(order: &mut Order, ctx: &mut TxContext) {
    assert!(!order.done);
    order.done = true;
    transfer::public_transfer(order.coins.withdraw_all().into_coin(ctx), order.maker)
}

public fun refund(book: &mut Book, key: u64, clock: &Clock, ctx: &mut TxContext) {
    let order = book.order(key);
    assert!(order.until < clock.timestamp_ms());
    order.give_back(ctx)
}

public fun refund_now(book: &mut Book, key: u64, ctx: &mut TxContext) { // want medium `the same changes as refund`
    book.order(key).give_back(ctx)
}

public fun waive(book: &mut Book, key: u64, ctx: &mut TxContext) {
    let order = book.order(key);
    assert!(order.taker == ctx.sender());
    order.give_back(ctx)
}
