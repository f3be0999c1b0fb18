module demo::lender;

public struct Pool has key { id: UID, funds: Balance<SUI> }
public struct Slip has drop { owed: u64 } // want `Slip .* has .drop., so a borrower can discard it`
public struct FlashReceipt has key, store { id: UID, owed: u64 } // want `put it away`
public struct BorrowPromise has drop { item: ID } // want `BorrowPromise`
public struct FlashLoan { owed: u64 }
public struct FlashLoanEvent has copy, drop { owed: u64 }
public struct FlashLoanTaken has copy, drop { owed: u64 }
public struct FlashLoanConfig has store { fee: u64 }
public struct SwapResult has copy, drop { out: u64 }
public struct PurchaseReceipt has key, store { id: UID, paid: u64 }
public struct Loan has key, store { id: UID, owed: u64 }
public struct Item has key, store { id: UID }

public fun take(pool: &mut Pool, amount: u64): (Balance<SUI>, Slip) { (pool.funds.split(amount), Slip { owed: amount }) }

public fun repay(pool: &mut Pool, funds: Balance<SUI>, slip: Slip) { assert!(funds.value() >= slip.owed); pool.funds.join(funds); }

public fun flash(pool: &mut Pool, amount: u64, ctx: &mut TxContext): (Balance<SUI>, FlashReceipt) {
    sui::event::emit(FlashLoanTaken { owed: amount });
    (pool.funds.split(amount), FlashReceipt { id: object::new(ctx), owed: amount })
}

public fun borrow_item(pool: &mut Pool, item: ID): (Item, BorrowPromise) {
    (sui::dynamic_object_field::remove(&mut pool.id, item), BorrowPromise { item })
}

public fun return_item(pool: &mut Pool, item: Item, promise: BorrowPromise) {
    sui::dynamic_object_field::add(&mut pool.id, promise.item, item)
}

public fun swap(pool: &mut Pool, payment: Balance<USD>): (Balance<SUI>, SwapResult) { abort }

public fun buy(payment: Coin<SUI>, ctx: &mut TxContext): (Coin<SUI>, PurchaseReceipt) { abort }

public fun borrow_against(pool: &mut Pool, pledge: Coin<USD>, ctx: &mut TxContext): (Coin<SUI>, Loan) { abort }

public fun repay_loan(pool: &mut Pool, payment: Coin<SUI>, loan: Loan): Coin<USD> { abort }

public struct Obligation has drop { owed: u64 } // want `Obligation`

public fun lend(pool: &mut Pool, amount: u64): (Balance<SUI>, Obligation) { (pool.funds.split(amount), Obligation { owed: amount }) }
