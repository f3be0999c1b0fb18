module bets::book;

public struct Bet has store, drop { up: bool, size: u64 }
public struct Book has key { id: UID, bets: Table<u64, Bet>, ups: u64, downs: u64, calls: u64, puts: u64 }
public struct Span has drop { at_start: u64, at_end: u64 }

public fun accept(book: &mut Book, n: u64) {
    let bet = &book.bets[n];
    if (bet.up) book.ups = book.ups + bet.size else book.downs = book.downs + bet.size;
    if (bet.up) book.calls = book.calls + bet.size else book.puts = book.puts + bet.size;
}

public fun close(book: &mut Book, n: u64) {
    let bet = book.bets.remove(n);
    if (!bet.up) book.ups = book.ups - bet.size; // want medium `lowers Book.ups for the records of one side`
    if (bet.up) book.calls = book.calls - bet.size else book.puts = book.puts - bet.size;
}

// The span has both sides, whatever its variable is called.
public fun widths(start_span: Span, end_span: Span, mut sum_start: u64, mut sum_end: u64): u64 {
    sum_start = sum_start - start_span.at_start;
    sum_end = sum_end - start_span.at_end;
    sum_start + sum_end + end_span.at_end
}
