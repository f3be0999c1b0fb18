module demo::tap {
    use sui::balance::{Self, Balance};
    use sui::coin::{Self, Coin};
    use sui::dynamic_field;
    use sui::sui::SUI;
    use sui::table::{Self, Table};

    public struct Key has key, store { id: UID }
    public struct Pass has drop {}
    public struct Shut has copy, drop, store {}
    public struct Tap has key { id: UID, funds: Balance<SUI>, owed: Table<address, u64>, drawn: u64, quota: u64 }

    fun init(ctx: &mut TxContext) {
        transfer::transfer(Key { id: object::new(ctx) }, ctx.sender());
    }

    public fun deposit(tap: &mut Tap, paid: Coin<SUI>, ctx: &TxContext) {
        let owed = table::borrow_mut(&mut tap.owed, ctx.sender());
        *owed = *owed + coin::value(&paid);
        balance::join(&mut tap.funds, coin::into_balance(paid));
    }

    fun is_shut(tap: &Tap): bool {
        if (dynamic_field::exists_(&tap.id, Shut {})) *dynamic_field::borrow(&tap.id, Shut {}) else false
    }

    public fun leave(tap: &mut Tap, amount: u64, pass: Option<Pass>, ctx: &mut TxContext): Coin<SUI> {
        assert!(!is_shut(tap), 0);
        if (option::is_none(&pass)) {
            tap.drawn = tap.drawn + amount;
            assert!(tap.drawn <= tap.quota, 1);
        };
        let owed = table::borrow_mut(&mut tap.owed, ctx.sender());
        *owed = *owed - amount;
        coin::take(&mut tap.funds, amount, ctx)
    }

    public fun set_quota(_: &Key, tap: &mut Tap, quota: u64) {
        tap.quota = quota; // power: block
    }

    public fun set_ample_quota(_: &Key, tap: &mut Tap, quota: u64) {
        assert!(quota >= 1_000_000_000_000, 0);
        tap.quota = quota;
    }

    public fun shut(_: &Key, tap: &mut Tap) {
        *dynamic_field::borrow_mut(&mut tap.id, Shut {}) = true; // power: block
    }
}
