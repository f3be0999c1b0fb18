module slate::marks;

const VERSION: u64 = 2;
const OPEN: u64 = 1;

public struct Tutor has key { id: UID }
public struct Slate has key { id: UID, version: u64, marks: Table<address, u64> }
public struct Door has key { id: UID, state: u64, knocks: Table<address, u64> }

fun init(slate: Slate, door: Door, ctx: &mut TxContext) {
    transfer::share_object(slate);
    transfer::share_object(door);
    transfer::transfer(Tutor { id: object::new(ctx) }, ctx.sender())
}

public fun migrate(_: &Tutor, slate: &mut Slate) { slate.version = VERSION }

public fun mark(slate: &mut Slate, n: u64, ctx: &TxContext) {
    assert!(slate.version == VERSION);
    slate.marks.add(ctx.sender(), n)
}

public fun wipe(slate: &mut Slate, ctx: &TxContext) { slate.marks.remove(ctx.sender()); } // want medium `Slate.version`

// A number that takes other values too is a phase, for which one witness is too few.
public fun turn(_: &Tutor, door: &mut Door, state: u64) { door.state = state }

public fun knock(door: &mut Door, n: u64, ctx: &TxContext) {
    assert!(door.state == OPEN);
    door.knocks.add(ctx.sender(), n)
}

public fun go_away(door: &mut Door, ctx: &TxContext) { door.knocks.remove(ctx.sender()); }
