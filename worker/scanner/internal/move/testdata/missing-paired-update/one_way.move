module vote::weights;

public struct Board has key { id: UID, weights: Table<ID, u64>, total: u64, ever: u64, most: u64 }
public struct Seat has key { id: UID }

public fun add(board: &mut Board, seat: &Seat, n: u64) {
    let weight = &mut board.weights[object::id(seat)];
    *weight = *weight + n;
    board.total = board.total + n;
    board.ever = board.ever + n;
    assert!(board.total <= board.most);
}

public fun remove(board: &mut Board, seat: &Seat, n: u64) {
    let weight = &mut board.weights[object::id(seat)];
    *weight = *weight - n; // want medium `nothing ever lowers Board.total`
}
