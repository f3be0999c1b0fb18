module baths::lockers;

public struct Baths has key { id: UID, lockers: ObjectTable<ID, Locker>, safe: Balance<SUI> }
public struct Locker has key, store { id: UID, worth: u64 }
public struct Token has key, store { id: UID, locker: ID }

fun init(baths: Baths) { transfer::share_object(baths) }

public fun hire(baths: &mut Baths, ctx: &mut TxContext): Token {
    let new = Locker { id: object::new(ctx), worth: 0 };
    let locker = object::id(&new);
    baths.lockers.add(locker, new);
    Token { id: object::new(ctx), locker }
}

public fun stow(baths: &mut Baths, token: &Token, purse: Balance<SUI>) {
    let locker = &mut baths.lockers[token.locker];
    locker.worth = locker.worth + purse.value();
    baths.safe.join(purse);
}

public fun fetch(baths: &mut Baths, _token: &Token, which: ID, worth: u64): Balance<SUI> {
    let locker = &mut baths.lockers[which];
    locker.worth = locker.worth - worth; // want `never compares that with Token.locker`
    baths.safe.split(worth)
}

public fun fetch_own(baths: &mut Baths, token: &Token, which: ID, worth: u64): Balance<SUI> {
    assert!(token.locker == which);
    let locker = &mut baths.lockers[which];
    locker.worth = locker.worth - worth;
    baths.safe.split(worth)
}
