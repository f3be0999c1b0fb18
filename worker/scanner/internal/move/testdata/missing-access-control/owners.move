module desk::margin;

use venue::book::{Self, Book, TradeCap};

public struct Account has key { id: UID, owner: address, cap: TradeCap, debt: u64, limit: u64, alert: u64, label: u64 }

public fun open(cap: TradeCap, ctx: &mut TxContext) {
    let owner = ctx.sender();
    transfer::share_object(Account { id: object::new(ctx), owner, cap, debt: 0, limit: 0, alert: 0, label: 0 })
}

fun check(account: &Account, ctx: &TxContext) { assert!(account.owner == ctx.sender()) }

public fun set_limit(account: &mut Account, n: u64, ctx: &TxContext) { check(account, ctx); account.limit = n }

public fun set_alert(account: &mut Account, n: u64, ctx: &TxContext) { check(account, ctx); account.alert = n }

public fun set_label(account: &mut Account, n: u64, ctx: &TxContext) { check(account, ctx); account.label = n }

public fun borrow(account: &mut Account, n: u64) { account.debt = account.debt + n } // want `Account.debt in anybody's`

public fun trade(account: &mut Account, market: &mut Book, n: u64, ctx: &TxContext): u64 {
    book::place(market, &account.cap, n, ctx) // want `to act with Account.cap`
}

public fun own_trade(account: &mut Account, market: &mut Book, n: u64, ctx: &TxContext): u64 {
    check(account, ctx);
    book::place(market, &account.cap, n, ctx)
}
