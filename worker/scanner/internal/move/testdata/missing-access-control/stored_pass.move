module mill::store {
    public struct Miller has key, store { id: UID }
    public struct Store has key { id: UID, tolls: Balance<SUI> }

    fun init(store: Store, ctx: &mut TxContext) {
        transfer::share_object(store);
        transfer::transfer(Miller { id: object::new(ctx) }, ctx.sender())
    }

    public fun take_tolls(_: &Miller, store: &mut Store): Balance<SUI> { store.tolls.withdraw_all() }
}

module mill::steward {
    use mill::store::{Self, Miller, Store};

    public struct Steward has key { id: UID, miller: Miller, master: address }

    public fun appoint(miller: Miller, ctx: &mut TxContext) {
        transfer::share_object(Steward { id: object::new(ctx), miller, master: ctx.sender() })
    }

    public fun fetch(steward: &Steward, store: &mut Store): Balance<SUI> {
        store::take_tolls(&steward.miller, store) // want `Anybody can call fetch to take from Store.tolls`
    }

    public fun fetch_for_master(steward: &Steward, store: &mut Store, ctx: &TxContext): Balance<SUI> {
        assert!(ctx.sender() == steward.master);
        store::take_tolls(&steward.miller, store)
    }
}
