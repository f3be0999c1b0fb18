module kiosk::change;

const VERSION: u64 = 4;

public enum Mood has copy, drop, store { Open, Shut }
public struct Owner has key { id: UID }
public struct Stand has key { id: UID, mood: Mood, gold: Balance<Gold>, tin: Balance<Tin> }
public struct Release has key { id: UID, version: u64 }
public struct Book has key { id: UID, names: Table<address, u64> }

fun init(stand: Stand, release: Release, book: Book, ctx: &mut TxContext) {
    transfer::share_object(stand);
    transfer::share_object(release);
    transfer::share_object(book);
    transfer::transfer(Owner { id: object::new(ctx) }, ctx.sender())
}

public fun set_mood(_: &Owner, stand: &mut Stand, open: bool) { stand.mood = if (open) Mood::Open else Mood::Shut }

fun serving(stand: &Stand) { match (stand.mood) { Mood::Open => (), _ => abort 1 } }

public fun buy_tin(stand: &mut Stand, gold: Balance<Gold>): Balance<Tin> {
    stand.serving();
    let n = gold.value() * 9;
    stand.gold.join(gold);
    stand.tin.split(n)
}

public fun buy_ingot(stand: &mut Stand, gold: Balance<Gold>): Balance<Tin> {
    stand.serving();
    assert!(gold.value() == 100);
    stand.gold.join(gold);
    stand.tin.split(1000)
}

public fun sell_tin(stand: &mut Stand, tin: Balance<Tin>): Balance<Gold> { // want medium `Stand.mood`
    let n = tin.value() / 11;
    stand.tin.join(tin);
    stand.gold.split(n)
}

// The version lies in an object of its own, which the function that forgets it does not even take.
public fun migrate(_: &Owner, release: &mut Release) { release.version = VERSION }

public fun sign(release: &Release, book: &mut Book, ctx: &TxContext) {
    assert!(release.version == VERSION);
    book.names.add(ctx.sender(), 0)
}

public fun rate(release: &Release, book: &mut Book, stars: u64, ctx: &TxContext) {
    assert!(release.version == VERSION);
    *&mut book.names[ctx.sender()] = stars
}

public fun strike(book: &mut Book, ctx: &TxContext) { book.names.remove(ctx.sender()); } // want medium `Release.version`
