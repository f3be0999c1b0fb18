module post::office;

public struct Office has key { id: UID, clerk: address, till: Balance<SUI>, shelf: Kiosk, key: KioskOwnerCap }
public struct Box has key, store { id: UID }

fun init(office: Office) { transfer::share_object(office) }

public fun collect<T: key + store>(office: &mut Office, parcel: Receiving<T>): T {
    transfer::public_receive(&mut office.id, parcel) // want `take from Office.id`
}

public fun hand_over<T: key + store>(office: &mut Office, parcel: Receiving<T>, ctx: &TxContext) {
    let thing = transfer::public_receive(&mut office.id, parcel); // want `take from Office.id`
    transfer::public_transfer(thing, ctx.sender())
}

public fun unshelve<T: key + store>(office: &mut Office, id: ID): T {
    kiosk::take(&mut office.shelf, &office.key, id) // want `empty a kiosk with Office.key`
}

public fun collect_as_clerk<T: key + store>(office: &mut Office, parcel: Receiving<T>, ctx: &TxContext): T {
    assert!(ctx.sender() == office.clerk);
    transfer::public_receive(&mut office.id, parcel)
}

public fun bank(office: &mut Office, parcel: Receiving<Coin<SUI>>) {
    let cash = transfer::public_receive(&mut office.id, parcel);
    office.till.join(cash.into_balance());
}

public fun rent(ctx: &mut TxContext): Box { Box { id: object::new(ctx) } }

public fun empty_own<T: key + store>(own: &mut Box, parcel: Receiving<T>): T {
    transfer::public_receive(&mut own.id, parcel)
}

public struct Lottery has key { id: UID, shelf: Kiosk, key: KioskOwnerCap, lots: vector<ID>, served: VecSet<address> }

public fun open(lottery: Lottery) { transfer::share_object(lottery) }

// One for each address, and not of their choosing.
public fun draw<T: key + store>(lottery: &mut Lottery, ctx: &TxContext): T {
    lottery.served.insert(ctx.sender());
    kiosk::take(&mut lottery.shelf, &lottery.key, lottery.lots.pop_back())
}
