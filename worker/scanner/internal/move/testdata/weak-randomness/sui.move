module demo::games;

use sui::{bcs, hash};

const DAY_MS: u64 = 86_400_000;

entry fun by_clock(game: &mut Game, clock: &Clock) {
    game.chosen = clock.timestamp_ms() % game.players.length(); // want `from the clock`
}

entry fun by_epoch(game: &mut Game, ctx: &TxContext) { game.chosen = ctx.epoch() % 2 } // want `ctx.epoch\(\) % 2`

entry fun by_digest(game: &mut Game, ctx: &TxContext) {
    let digest = tx_context::digest(ctx);
    game.chosen = (*vector::borrow(digest, 0) as u64) % 1000; // want `transaction's digest`
}

entry fun by_threshold(game: &mut Game, ctx: &TxContext) {
    if (ctx.digest()[0] < 128) game.chosen = 1; // want `transaction's digest`
}

entry fun by_fresh_id(game: &mut Game, ctx: &mut TxContext) {
    let id = object::new(ctx);
    game.chosen = pick(id.to_bytes(), 500); // want `by_fresh_id picks an outcome`
    id.delete();
}

entry fun by_mix(game: &mut Game, clock: &Clock, ctx: &TxContext) {
    let mut bytes = bcs::to_bytes(&ctx.sender());
    bytes.append(bcs::to_bytes(&clock.timestamp_ms()));
    game.chosen = bcs::new(hash::keccak256(&bytes)).peel_u64() % game.size; // want `from the clock`
}

entry fun by_beacon(game: &mut Game, random: &Random, clock: &Clock, ctx: &mut TxContext) {
    game.chosen = (random.new_generator(ctx).generate_u64() ^ clock.timestamp_ms()) % 6;
}

entry fun reveal(game: &mut Game, secret: vector<u8>, clock: &Clock) {
    assert!(hash::keccak256(&secret) == game.commitment);
    game.chosen = (pick(secret, 1000) + clock.timestamp_ms()) % 6;
}

public fun start_of_draw_day(clock: &Clock): u64 { clock.timestamp_ms() - clock.timestamp_ms() % DAY_MS }

public fun start_of_draw(clock: &Clock): u64 { let now = clock.timestamp_ms(); now - now % 3_600_000 }

public fun weekday(clock: &Clock): u64 { clock.timestamp_ms() / DAY_MS % 7 }

public fun on_duty(game: &Game, clock: &Clock): u64 { (clock.timestamp_ms() - game.start) / DAY_MS % game.players.length() }

public fun serial(ctx: &mut TxContext): address { ctx.fresh_object_address() }

fun pick(bytes: vector<u8>, choices: u64): u64 { bcs::new(bytes).peel_u64() % choices }

public fun heads(ctx: &TxContext): bool { hash::keccak256(ctx.digest())[0] & 1 == 0 } // want `transaction's digest`

public fun is_due(ctx: &TxContext): bool { ctx.epoch() % 10 == 0 }

public fun roll(ctx: &TxContext): u8 { ctx.digest()[0] } // want `offers a random value`
