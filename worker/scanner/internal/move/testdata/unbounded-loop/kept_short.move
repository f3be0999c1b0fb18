module hall::lists;

public struct Hall has key {
    id: UID, owner: address, own: vector<u64>, pages: Table<u64, vector<u64>>, count: u64, seats: vector<u64>, most: u64,
    open: vector<u64>, sum: u64,
}

public fun open(most: u64, ctx: &mut TxContext) {
    transfer::share_object(Hall {
        id: object::new(ctx), owner: ctx.sender(), own: vector[], pages: table::new(ctx), count: 0, seats: vector[], most,
        open: vector[], sum: 0,
    })
}

public fun add_own(hall: &mut Hall, x: u64, ctx: &TxContext) { assert!(hall.owner == ctx.sender()); hall.own.push_back(x) }

public fun add_paged(hall: &mut Hall, x: u64) { hall.pages[hall.count / 64].push_back(x); hall.count = hall.count + 1 }

public fun add_seat(hall: &mut Hall, x: u64) { assert!(hall.seats.length() < hall.most); hall.seats.push_back(x) }

public fun add_open(hall: &mut Hall, x: u64) { hall.open.push_back(x) }

public fun sum_short(hall: &mut Hall, page: u64) {
    hall.own.do_ref!(|x| hall.sum = *x);
    hall.pages[page].do_ref!(|x| hall.sum = *x);
    hall.seats.do_ref!(|x| hall.sum = *x);
}

public fun sum_open(hall: &mut Hall) { hall.open.do_ref!(|x| hall.sum = *x) } // want `all of Hall.open`
